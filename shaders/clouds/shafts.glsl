// Crepuscular rays: the haze under the deck is brighter where the key reaches it, and darker in a
// cloud's shadow.
#include "../lib/cloud-shadow.glsl"

// `clouds`, with the shafts of the first `distanceM` in front of them.
vec4 addShafts(
  vec4 clouds,
  float strength,
  Deck deck,
  SkyFrame frame,
  sampler2D shadowMap,
  vec3 view,
  float distanceM
) {
  // How far the shadow map reaches from the eye, in uv.
  const float MAP_REACH = 0.45;
  // Even the cleanest sky shows a little.
  const float MIN_HAZE_PER_M = 3e-5;
  // They fade out at the horizon, where the sky must meet the far ground in one colour.
  const float HORIZON_FADE = 0.06;
  const float ANISOTROPY = 0.6;
  // How dark a shadow is: away from the key, with the phase, and at most. It is a little blue.
  const vec3 DARKNESS = vec3(0.3, 1.5, 0.9);
  const vec4 SHADOW_TINT = vec4(1.0, 1.0, 0.94, 1.0);
  const float BRIGHTNESS = 0.6;

  SkyCloudShadow shadow = frame.cloudShadow;
  if (SHAFT_STEPS == 0.0 || strength * shadow.strength == 0.0 || view.y <= 0.0) return clouds;
  distanceM = min(distanceM, MAP_REACH / shadow.uvPerM);
  float litShare = 0.0;
  for (float i = 0.5; i < SHAFT_STEPS; i++) {
    litShare += skyCloudShadow(
      shadow,
      shadowMap,
      frame.camera.eye,
      view * distanceM * i / SHAFT_STEPS
    );
  }
  litShare /= max(SHAFT_STEPS, 1.0);

  float hazePerM = frame.atmosphere.mieExtinctionPerM.g + MIN_HAZE_PER_M;
  float hazeOpacity = 1.0 - exp(-hazePerM * distanceM * strength);
  hazeOpacity *= smoothstep(0.0, HORIZON_FADE, view.y) * (1.0 - deck.closure);
  float phase = skyHenyeyGreenstein(dot(view, frame.lights.keyDirection), ANISOTROPY);
  float darkening =
    hazeOpacity * (1.0 - litShare) * min(DARKNESS.z, DARKNESS.x + DARKNESS.y * phase);
  float brightening = phase * hazeOpacity * litShare * litShare * deck.cover * BRIGHTNESS;
  return clouds * (1.0 - darkening * SHADOW_TINT) +
  vec4(frame.lights.keyIrradiance * brightening, 0.0);
}
