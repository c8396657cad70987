// Exponential height fog: the timeline's `air`.
#include "./frame.glsl"
#include "./phase.glsl"

// The metres of ground-level fog that equal the first `distanceM` of a ray from the eye, which
// rises by `rise` for each metre.
float skyFogColumnM(SkyAir air, float eyeHeightM, float rise, float distanceM) {
  float lengthM = max(distanceM - air.startM, 0.0);
  // Both are in scale heights.
  float nearHeight = air.falloffPerM * (eyeHeightM + rise * air.startM);
  float climb = air.falloffPerM * rise * lengthM;
  // Measured from the lower end, so that neither exponential can overflow. Below the ground the
  // fog thickens no more.
  float peakDensity = exp(-max(min(nearHeight, nearHeight + climb), 0.0));
  climb = abs(climb);
  // For a level ray the quotient is 0 / 0, and its series stands in.
  float meanOverPeak = climb > 0.01 ? (1.0 - exp(-climb)) / climb : 1.0 - 0.5 * climb;
  return lengthM * peakDensity * meanOverPeak;
}

// Beer-Lambert. Pass a finite distance: no fog times infinity is NaN.
float skyFogTransmittance(SkyAir air, float eyeHeightM, vec3 direction, float distanceM) {
  return exp(-air.extinctionPerM * skyFogColumnM(air, eyeHeightM, direction.y, distanceM));
}

// What thick fog shows in a direction, given the radiance of the horizon there.
vec3 skyFogColor(SkyAir air, vec3 keyDirection, vec3 direction, vec3 horizon) {
  const float SKY_FOG_ANISOTROPY = 0.7;
  // The fog's colour already holds what it scatters evenly, so only the forward peak is added.
  const float SKY_FOG_PHASE_FLOOR = 0.022;
  float cosTheta = dot(direction, keyDirection);
  float phase = max(0.0, skyHenyeyGreenstein(cosTheta, SKY_FOG_ANISOTROPY) - SKY_FOG_PHASE_FLOOR);
  return mix(horizon, air.color, air.colorWeight) + air.keyScatter * phase;
}
