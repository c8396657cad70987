// Flames, each drawn on one upright sheet among the trees.
#include "./burn.glsl"

// From -1 to 1 across the sheet, and from 0 to 1 up it.
varying vec2 vSheet;
// The flame's strength from 0 to 1, and its own offset into the noise.
varying vec2 vFlame;

#ifdef IN_VERTEX
float flameStrength(float secondsAlight, float time, float phase) {
  float growth = smoothstep(0.0, 4.0, secondsAlight);
  float pulse = 0.85 + 0.15 * sin(0.7 * time + phase);
  float decline = 1.0 - 0.35 * smoothstep(20.0, 42.0, secondsAlight);
  return growth * pulse * decline;
}

// The entry point. A sheet has no size until its tree catches fire.
void shapeFlame(inout vec3 point) {
  // A flame leans further than a tree does.
  const float LEAN_GAIN = 3.0;
  vec3 root = instanceMatrix[3].xyz;
  float secondsAlight = filmTime - ignitionTime(root, filmFireStart);
  float strength = flameStrength(secondsAlight, filmTime, root.x);
  vSheet = vec2(2.0 * point.x, point.y);
  vFlame = vec2(strength, 0.173 * root.x);
  point.z -= LEAN_GAIN * blastLean(root, filmTime, filmBlastTime) * point.y;
  point *= step(0.0, secondsAlight) * (0.35 + 0.65 * strength);
}
#else
// Tongues are rising noise, cut by a level that climbs towards the sheet's top and sides.
vec3 flameAt(sampler2D noiseTile, vec2 sheet, float strength, float noiseOffset, float time) {
  const float CURL_TILES_PER_S = 0.2;
  const float TONGUE_TILES_PER_S = 0.24;
  const float MOST_HEAT = 0.9;
  vec2 uv = sheet * vec2(0.16, 0.4) + noiseOffset;
  vec4 curl = noiseAt(noiseTile, uv * 0.9 - vec2(0.0, CURL_TILES_PER_S * time));
  vec2 risen = uv * vec2(1.2, 0.5) - vec2(0.0, TONGUE_TILES_PER_S * time);
  vec2 warp = 0.028 * curl.xy * (0.35 + sheet.y);
  vec4 tongues = noiseAt(noiseTile, risen + warp);

  float outline = 1.0 - sheet.x * sheet.x - sheet.y;
  float fuel = outline - 0.42 + 0.2 * tongues.y + 0.11 * curl.x + 0.06 * tongues.z;
  float heat = clamp(0.26 + 0.62 * fuel + 0.055 * tongues.z, 0.0, MOST_HEAT) * strength;
  float tongueFade = smoothstep(0.0, 0.09, fuel);
  float outlineFade = smoothstep(0.0, 0.12, outline);
  float footFade = smoothstep(0.0, 0.1, sheet.y);
  return fireColor(heat) * tongueFade * outlineFade * footFade;
}

// The entry point.
vec3 shadeFlame() {
  return flameAt(noiseMap, vSheet, vFlame.x, vFlame.y, filmTime);
}
#endif
