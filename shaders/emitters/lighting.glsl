// The light that falls on a particle, and what lies between it and the eye.
#include "../lib/cloud-shadow.glsl"
#include "../lib/occlusion.glsl"

struct FireLight {
  // In sky space.
  vec3 position;
  float radiusM;
  vec3 intensity;
};

// The light of the fires and of lightning together.
struct LocalLight {
  vec3 irradiance;
  // The mean direction that it comes from, which is shorter the more it comes from all round.
  vec3 direction;
};

LocalLight localLightAt(FireLight fires[FIRE_LIGHTS], SkyLights lights, vec3 position) {
  vec3 irradiance = lights.flashIrradiance;
  vec3 weightedDirection = normalize(lights.flashPosition - position + 1e-3) * irradiance.r;
  for (int i = 0; i < FIRE_LIGHTS; i++) {
    vec3 toFire = fires[i].position - position;
    float falloff = 1.0 / (dot(toFire, toFire) + fires[i].radiusM * fires[i].radiusM + 1e-6);
    irradiance += fires[i].intensity * falloff;
    weightedDirection += toFire * sqrt(falloff) * fires[i].intensity.r * falloff;
  }
  return LocalLight(irradiance, weightedDirection / (irradiance.r + 1e-9));
}

// The sky's light on something thin, which scatters forwards and so takes much of it from behind.
vec3 skylightOnThin(SkyFrame frame, sampler2D viewLut, vec3 position) {
  const vec3 ABOVE_BELOW_BEHIND = vec3(0.55, 0.1, 0.35);
  vec3 horizon = skyHorizonRadiance(viewLut, normalize(position - frame.camera.eye));
  vec3 behind = SKY_PI * mix(horizon, frame.air.color, frame.air.colorWeight);
  return mat3(frame.lights.ambientAbove, frame.lights.ambientBelow, behind) * ABOVE_BELOW_BEHIND;
}

vec3 keyIrradianceAt(SkyFrame frame, sampler2D shadowMap, vec3 position) {
  vec3 eye = frame.camera.eye;
  return frame.lights.keyIrradiance *
  skyCloudShadow(frame.cloudShadow, shadowMap, eye, position - eye);
}

// How many times its mean a thin cloud of drops or dust scatters of the key towards the eye.
float forwardScattering(SkyFrame frame, vec3 position) {
  const float ANISOTROPY = 0.55;
  float cosTheta = dot(normalize(position - frame.camera.eye), frame.lights.keyDirection);
  return 4.0 * SKY_PI * skyHenyeyGreenstein(cosTheta, ANISOTROPY);
}

// Over the share `airShare` of the way to a point.
SkyScattering scatteringBefore(SkyFrame frame, sampler2D viewLut, vec3 position, float airShare) {
  return skyAerialPerspective(frame, viewLut, position - frame.camera.eye, airShare);
}

float cloudTransmittance(sampler2D cloudMap, vec4 clip) {
  #ifdef BEHIND_CLOUDS
  return skySampleClouds(cloudMap, clip.xy / clip.w).a;
  #else
  return 1.0;
  #endif
}
