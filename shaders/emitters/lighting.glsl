#include "../lib/veil.glsl"

const int FIRES = 4;
uniform vec4 firePlaces[FIRES];
uniform vec3 fireLights[FIRES];
uniform float airShare;

// Irradiance, and the mean direction that it comes from.
struct Glare {
  vec3 light;
  vec3 direction;
};

// The light of the fires and of lightning at a place.
Glare glareAt(vec3 place) {
  vec3 light = skyFlashLight;
  vec3 lean = normalize(skyFlashPlace - place + 1e-3) * light.r;
  for (int i = 0; i < FIRES; i++) {
    vec3 towards = firePlaces[i].xyz - place;
    float nearness = 1.0 / (dot(towards, towards) + firePlaces[i].w * firePlaces[i].w + 1e-6);
    light += fireLights[i] * nearness;
    lean += towards * sqrt(nearness) * fireLights[i].r * nearness;
  }
  return Glare(light, lean / (light.r + 1e-9));
}

// The sky's light on something thin, which scatters forwards and so takes much of it from the air
// behind.
vec3 skylightThrough(vec3 place) {
  vec3 direction = normalize(place - skyEye);
  return 0.55 * skyAmbient +
  0.1 * skyAmbientBelow +
  0.35 * PI * mix(skyHorizon(direction), skyAirColor, skyAirColorWritten);
}

vec3 keyLightAt(vec3 place) {
  return skyKeyLight * skyCloudShade(place - skyEye);
}

// How much more than its mean a thin cloud of drops or dust throws towards the eye:
// Henyey-Greenstein, with g of 0.55.
float forwardScatter(vec3 place) {
  float spread = 1.3025 - 1.1 * dot(normalize(place - skyEye), skyKeyDirection);
  return 0.6975 * inversesqrt(spread) / spread;
}

SkyAir airBefore(vec3 place) {
  return skyAirAt((place - skyEye) * airShare);
}

// The share of a particle that the clouds let through.
float throughClouds(vec4 clip) {
  #ifdef BEHIND_CLOUDS
  return skyCloudsAt(clip.xy / clip.w).a;
  #else
  return 1.0;
  #endif
}
