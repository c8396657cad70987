// What the fog and the atmosphere do to light on its way to the eye. This file is `airChunk`.
#include "./aerial-constants.ts"
#include "./fog.glsl"
#include "./sky-view-lut.glsl"

struct SkyScattering {
  vec3 transmittance;
  vec3 inscatter;
};

vec3 skyScatter(SkyScattering scattering, vec3 radiance) {
  return radiance * scattering.transmittance + scattering.inscatter;
}

// Over a path from the eye that is `distanceM` long and climbs `climbM`.
vec3 skyAtmosphereTransmittance(
  SkyAtmosphere atmosphere,
  float eyeHeightM,
  float climbM,
  float distanceM
) {
  // Rayleigh in x, and Mie in y.
  const vec2 SKY_FALLOFF_PER_M = 1.0 / vec2(SKY_RAYLEIGH_SCALE_HEIGHT_M, SKY_MIE_SCALE_HEIGHT_M);
  float lowestM = max(eyeHeightM + min(climbM, 0.0), 0.0);
  vec2 peakDensity = exp(-lowestM * SKY_FALLOFF_PER_M);
  vec2 x = abs(climbM) * SKY_FALLOFF_PER_M;
  // A fit that is within 8% of (1 - exp(-x)) / x, and far cheaper.
  vec2 meanOverPeak = inversesqrt(1.0 + x * (0.6 + 0.93 * x));
  vec2 columnsM = distanceM * peakDensity * meanOverPeak;
  return exp(
    -atmosphere.rayleighExtinctionPerM * columnsM.x - atmosphere.mieExtinctionPerM * columnsM.y
  );
}

// The fog alone, over `distanceM`.
SkyScattering skyFogScattering(SkyFrame frame, sampler2D viewLut, vec3 direction, float distanceM) {
  float transmittance = skyFogTransmittance(frame.air, frame.camera.eye.y, direction, distanceM);
  vec3 horizon = skyHorizonRadiance(viewLut, direction);
  vec3 fogColor = skyFogColor(frame.air, frame.lights.keyDirection, direction, horizon);
  return SkyScattering(vec3(transmittance), fogColor * (1.0 - transmittance));
}

// All that lies between the eye and a point. Far ground tends to just what the dome shows at the
// horizon, since only the fog within the sky's distance has the fog's colour.
SkyScattering skyScatteringAlong(SkyFrame frame, vec3 offset, vec3 horizon) {
  SkyAir air = frame.air;
  SkyAtmosphere atmosphere = frame.atmosphere;
  float eyeHeightM = frame.camera.eye.y;
  float distanceM = max(length(offset), 1e-4);
  vec3 direction = offset / distanceM;

  float throughFog = skyFogTransmittance(air, eyeHeightM, direction, distanceM);
  float throughNearFog = throughFog;
  if (distanceM > air.skyDistanceM) {
    throughNearFog = skyFogTransmittance(air, eyeHeightM, direction, air.skyDistanceM);
  }
  vec3 transmittance = vec3(throughFog);
  if (atmosphere.rayleighExtinctionPerM.g + atmosphere.mieExtinctionPerM.g > 0.0) {
    transmittance *= skyAtmosphereTransmittance(atmosphere, eyeHeightM, offset.y, distanceM);
  }

  vec3 fogColor = skyFogColor(air, frame.lights.keyDirection, direction, horizon);
  vec3 inscatter = fogColor * (1.0 - throughNearFog) + horizon * (throughNearFog - transmittance);
  return SkyScattering(transmittance, inscatter);
}

// Where the camera's ray to a point begins, as an offset. An orthographic camera's rays are
// parallel. A mirror's begin in the mirror, whose own surface takes the air in front of it.
vec3 skyRayStart(SkyCamera camera, vec3 offset) {
  vec3 axis = camera.parallelAxis;
  if (axis != vec3(0.0)) return offset - axis * dot(axis, offset);
  float mirrorDistances = dot(camera.mirrorPlane, offset);
  return mirrorDistances > 0.0
    ? offset / max(mirrorDistances, 1.0)
    : vec3(0.0);
}

// The frame for a ray that begins at `start`.
SkyFrame skyFrameFrom(SkyFrame frame, vec3 start) {
  frame.camera.eye += start;
  if (frame.camera.parallelAxis == vec3(0.0)) {
    frame.air.startM = max(0.0, frame.air.startM - length(start));
  }
  return frame;
}

// What the drawing camera sees in front of a point, over the first `share` of the way to it.
SkyScattering skyAerialPerspective(SkyFrame frame, sampler2D viewLut, vec3 offset, float share) {
  vec3 start = skyRayStart(frame.camera, offset);
  vec3 ray = (offset - start) * share;
  vec3 horizon = skyHorizonRadiance(viewLut, ray / max(length(ray), 1e-4));
  return skyScatteringAlong(skyFrameFrom(frame, start), ray, horizon);
}

// The way in for a host's shader. `viewPosition` is in three's view space.
SkyScattering skyScatteringAt(vec3 viewPosition) {
  SkyFrame frame = skyReadFrame();
  vec3 offset = skyOffsetFromView(frame.camera, viewPosition);
  #ifdef SKY_NO_VIEW_LUT
  // Unless it is written, the air's colour is the horizon's mean.
  vec3 start = skyRayStart(frame.camera, offset);
  return skyScatteringAlong(skyFrameFrom(frame, start), offset - start, frame.air.color);
  #else
  return skyAerialPerspective(frame, skyViewLut, offset, 1.0);
  #endif
}

// A surface's light as it reaches the eye.
vec3 skyApplyAir(vec3 light, vec3 viewPosition) {
  return skyScatter(skyScatteringAt(viewPosition), light);
}
