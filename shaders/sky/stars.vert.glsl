// Each star is a quad that holds a small Gaussian. `position` is its galactic direction.
#include "../lib/backdrop.glsl"
#include "../lib/occlusion.glsl"
#include "./night.glsl"

uniform Night night;
// The radiance at its peak. The fourth number is 1 for a grain of the Milky Way.
attribute vec4 light;
varying vec3 vRadiance;
// In sigmas.
varying vec2 vFromCentre;

// A star's peak is its `light` in a frame of 1080 rows that spans 45 degrees.
const float REFERENCE_ROWS = 1080.0;
const float REFERENCE_PIXEL_ANGLE = 7.7e-4;
const float REACH_SIGMAS = 3.4;
// In clip space. A star just outside the frame still reaches into it.
const float CULL_BEYOND = 1.1;
// How much wider a bright star is drawn.
const float BLOOMING = 0.45;
const float GRAIN_GAIN = 20.0;

// In a small frame a star is wider than it should be, and so is dimmed.
float smallFrameDimming(float resolution) {
  const float HEADROOM = 1.15;
  const float EXPONENT = 1.3;
  return pow(min(1.0, resolution * HEADROOM), EXPONENT);
}

void main() {
  SkyFrame frame = skyReadFrame();
  SkyCamera camera = frame.camera;
  vec3 direction = night.skyFromGalaxy * position;
  vec4 clip = skyClipFromDirection(camera, direction);
  vec2 clipPerPixel = 2.0 / camera.viewportSize;
  // A long lens does not enlarge a star, so its size follows the frame's height.
  float resolution = camera.viewportSize.y / REFERENCE_ROWS;
  if (camera.mode != SKY_MODE_CAMERA) {
    clip = vec4(atan(direction.z, direction.x) / SKY_PI, asin(direction.y) / SKY_HALF_PI, 0.5, 1.0);
    // A panorama is stretched towards its poles.
    clipPerPixel.x /= max(length(direction.xz), 0.02);
    resolution = REFERENCE_PIXEL_ANGLE / camera.pixelAngle;
  }
  vec2 centre = clip.xy / clip.w;
  gl_Position = SKY_OFF_SCREEN;
  if (clip.w <= 0.0 || direction.y <= 0.0 || max(abs(centre.x), abs(centre.y)) > CULL_BEYOND)
    return;

  float brightness = light.w > 0.0 ? night.milkyWayBrightness * GRAIN_GAIN : night.starBrightness;
  vec4 clouds = skySampleClouds(skyCloudMap, centre);
  SkyScattering occlusion = skyOcclusion(
    frame,
    skyViewLut,
    clouds,
    direction,
    frame.air.skyDistanceM
  );
  vec3 transmittance = starTransmittance(night, direction) * occlusion.transmittance;
  vRadiance = light.rgb * brightness * smallFrameDimming(resolution) * transmittance;

  float sigmaPx = SKY_MIN_SIGMA_PX * max(1.0, resolution * (1.0 + BLOOMING * sqrt(light.g)));
  vec2 corner = 2.0 * vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1) - 1.0;
  vFromCentre = REACH_SIGMAS * corner;
  gl_Position = vec4(centre + vFromCentre * sigmaPx * clipPerPixel, 0.5, 1.0);
}
