#include "./lib/backdrop.glsl"
#include "./lib/veil.glsl"
#include "./lib/heavens.glsl"

// `position` is the star's galactic direction. Its light's fourth number is 1 for a grain of the
// Milky Way.
attribute vec4 light;
varying vec3 vLight;
// In deviations of the star's blur.
varying vec2 vFromCentre;

// The angle across a pixel at which a star's peak is its `light`: 1080 rows of a 45-degree view.
const float REFERENCE_PIXEL = 7.7e-4;
// A blur at least this many pixels wide gives the same total light wherever it falls, so stars do
// not flicker in a pan.
const float LEAST_BLUR = 0.62;

void main() {
  vec3 direction = skyFromGalaxy * position;
  vec2 pixel = 2.0 / vec2(skyViewWidth, skyViewHeight);
  vec4 clip = skyClipOf(direction);
  if (skyInPanorama > 0.0) {
    clip = vec4(
      atan(direction.z, direction.x) / 3.14159265,
      asin(direction.y) / 1.5707963,
      0.5,
      1.0
    );
    pixel.x /= max(length(direction.xz), 0.02);
  }
  vec2 centre = clip.xy / clip.w;
  gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
  if (clip.w <= 0.0 || direction.y <= 0.0 || max(abs(centre.x), abs(centre.y)) > 1.1) return;

  // A long lens does not enlarge a star, so its size follows the frame's height.
  float sharpness = skyInPanorama > 0.0 ? REFERENCE_PIXEL / skyPixelAngle : skyViewHeight / 1080.0;
  float blur = max(LEAST_BLUR, LEAST_BLUR * sharpness * (1.0 + 0.45 * sqrt(light.g)));
  // In a small frame a star is wider than it should be, and so is dimmed.
  float gain =
    pow(min(1.0, sharpness * 1.15), 1.3) * (light.w > 0.0 ? skyStarlight.y * 20.0 : skyStarlight.x);
  vLight =
    light.rgb * gain * skyStarKept(direction) * skyVeilAt(direction, centre, skyDistance).kept;
  vFromCentre = 3.4 * (2.0 * vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1) - 1.0);
  gl_Position = vec4(centre + vFromCentre * blur * pixel, 0.5, 1.0);
}
