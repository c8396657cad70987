// Adds to a panorama what it lacks of the key's light. The sun's disc holds little of it, since it
// is dimmed for the eye, and by fog that does not dim the key.
#include "../lib/backdrop.glsl"
#include "../lib/occlusion.glsl"

// What the disc holds already, before the fog.
uniform vec3 discIrradiance;
uniform float discRadiusRad;
varying vec2 vClip;

// A round patch that holds `irradiance`, however coarse the pixels. It is as small as the disc,
// unless a half float could then not hold its radiance.
vec3 patchRadiance(vec3 irradiance, float radiusRad, float fromCentre, float pixelAngle) {
  // From this size, its sum hardly depends on where it falls among the pixels.
  const float LEAST_RADIUS_PIXELS = 1.8;
  // The soft edge adds this share of its half width squared.
  const float EDGE_AREA = 0.2;
  float brightest = max(irradiance.r, max(irradiance.g, irradiance.b));
  float leastRadius = sqrt(brightest / (SKY_PI * SKY_MAX_RADIANCE));
  float radius = max(max(radiusRad, leastRadius), LEAST_RADIUS_PIXELS * pixelAngle);
  float coverage = 1.0 - smoothstep(radius - pixelAngle, radius + pixelAngle, fromCentre);
  return irradiance * coverage / (SKY_PI * (radius * radius + EDGE_AREA * pixelAngle * pixelAngle));
}

void main() {
  SkyFrame frame = skyReadFrame();
  SkyCamera camera = frame.camera;
  vec3 toKey = frame.lights.keyDirection;
  float throughFog = skyFogTransmittance(frame.air, camera.eye.y, toKey, frame.air.skyDistanceM);
  vec3 missing = max(frame.lights.keyIrradiance - discIrradiance * throughFog, 0.0);
  float fromCentre = distance(skyDirectionFromClip(camera, vClip), toKey);
  vec3 radiance = patchRadiance(missing, discRadiusRad, fromCentre, camera.pixelAngle);
  gl_FragColor = vec4(radiance * skySampleClouds(skyCloudMap, vClip).a, 0.0);
}
