// Trees and ferns, which sway, lean in the blast, and burn.
#include "./burn.glsl"

// Seconds since this part of the tree caught fire.
varying float vSecondsAlight;

#ifdef IN_VERTEX
// How far a tree's top has moved along the world's axes, as a share of its height.
vec3 topOffset(vec3 root, float time, float fireStart, float blastTime) {
  float lean = blastLean(root, time, blastTime);
  float fireWind = 1.0 + 3.0 * step(fireStart, time);
  float sway = 0.004 * sin(0.9 * time + 0.37 * root.x) * fireWind;
  float sideways = sway + 0.2 * lean * sin(root.x);
  float drop = -0.5 * lean * lean;
  return vec3(sideways, drop, -lean);
}

// The entry point. The trunk bends as a parabola.
void bendTree(inout vec3 point) {
  const float SHELTER_DELAY_S = 1.6;
  const float TOP_LEAD_S = 1.0;
  mat3 worldFromTree = mat3(instanceMatrix);
  vec3 root = instanceMatrix[3].xyz;
  vec3 offset = topOffset(root, filmTime, filmFireStart, filmBlastTime) * point.y * point.y;
  point += offset * worldFromTree / length(worldFromTree[0]);

  // The heat comes from the south, so that side catches first, and the top before the foot.
  float shelter = 1.0 - normalize(worldFromTree * normal).z;
  float treeAlight = filmTime - ignitionTime(root, filmFireStart);
  vSecondsAlight = treeAlight - SHELTER_DELAY_S * shelter + TOP_LEAD_S * point.y;
}
#else
uniform float samplesPerPixel;

// Foliage starts to turn brown this long before it catches.
const float SCORCH_S = 4.0;

struct Foliage {
  vec3 albedo;
  vec3 emission;
  // The share of the pixel that is covered.
  float cover;
  // 1 for wood and 0 for needles.
  float wood;
};

// Reads the atlas of ../foliage.ts. `skyShare` is how much of the sky this part of the tree sees.
Foliage foliageAt(sampler2D atlas, vec2 uv, vec3 skyShare) {
  const float ATLAS_TEXELS = 1024.0;
  const float LEAST_COVER = 0.25;
  const vec3 NEEDLE_ALBEDO = vec3(0.046, 0.078, 0.036);
  const vec3 WOOD_ALBEDO = vec3(0.075, 0.052, 0.038);
  float level = max(0.0, mipLevelOf(ATLAS_TEXELS * uv));
  vec4 texel = textureLod(atlas, uv, level);
  // Far boughs average towards nothing in the mip levels, and would thin out.
  float cover = texel.a * (1.03 + 0.1 * level);
  if (cover < LEAST_COVER) discard;
  float brightness = texel.r / texel.a;
  float wood = texel.g / texel.a;
  vec3 needles = NEEDLE_ALBEDO * (0.1 + 1.25 * brightness);
  return Foliage(mix(needles, WOOD_ALBEDO, wood) * skyShare, vec3(0.0), cover, wood);
}

// A factor near 1 that runs in streaks up a trunk.
float barkAt(sampler2D noiseTile, vec3 point) {
  vec2 uv = vec2(0.2 * (point.x + point.z), 0.035 * point.y);
  return 1.0 + 0.26 * noiseAt(noiseTile, uv).w;
}

// Browns, chars and thins the foliage in patches, and makes its embers glow.
void burn(inout Foliage foliage, sampler2D noiseTile, vec3 point, float secondsAlight, float time) {
  const vec3 SCORCH_TINT = vec3(1.3, 0.7, 0.6);
  const vec3 CHAR_ALBEDO = vec3(0.011);
  const float CHAR_S = 3.5;
  const float NEEDLES_LOST = 0.72;
  vec4 patches = noiseAt(noiseTile, vec2(point.x + 0.6 * point.z, point.y) * 0.05);
  float seconds = secondsAlight + 1.5 * patches.x;
  vec3 scorched = foliage.albedo.ggb * SCORCH_TINT;
  foliage.albedo = mix(foliage.albedo, scorched, smoothstep(-SCORCH_S, 0.0, seconds));
  foliage.albedo = mix(foliage.albedo, CHAR_ALBEDO, smoothstep(0.0, CHAR_S, seconds));
  float consumed = smoothstep(4.0, 30.0, seconds + 5.0 * patches.y);
  foliage.cover *= 1.0 - (1.0 - foliage.wood) * consumed * NEEDLES_LOST;

  float fresh = exp(-0.3 * max(seconds, 0.0));
  float flicker = sin(7.0 * time + 3.0 * patches.y + 1.5 * point.y);
  float fuel = 0.45 * patches.y + 0.75 * patches.w + 0.2 * flicker + 1.3 * fresh;
  float hottest = 0.42 * fresh + 0.3;
  float heat = smoothstep(0.0, 1.0, seconds) * hottest * smoothstep(0.9, 2.9, fuel);
  foliage.emission = fireColor(heat);
}

// Drivers round a share of a sample differently, so it is rounded here.
float alphaOf(float cover, float samples) {
  return floor(samples * smoothstep(0.16, 0.72, cover) + 0.5) / samples;
}

// The entry point. It sets the surface's colour, and returns the light that it gives off.
vec3 shadeFoliage(out vec4 surface) {
  Foliage foliage = foliageAt(map, vMapUv, vColor.rgb);
  // A draft has no alpha to coverage, and no bark either.
  #ifdef ALPHA_TO_COVERAGE
  if (foliage.wood > 0.9) foliage.albedo *= barkAt(noiseMap, vWorldPoint);
  #endif
  if (vSecondsAlight > -SCORCH_S) {
    burn(foliage, noiseMap, vWorldPoint, vSecondsAlight, filmTime);
    foliage.emission += foliage.albedo * firelightAt(vWorldPoint, filmTime, filmFireStart);
  }
  surface = vec4(foliage.albedo, alphaOf(foliage.cover, samplesPerPixel));
  if (surface.a == 0.0) discard;
  return foliage.emission;
}
#endif
