#include "./burn.glsl"

// Seconds since this part of the tree caught.
varying float vBurnt;

#ifdef IN_VERTEX
void bend(inout vec3 point) {
  mat3 turn = mat3(instanceMatrix);
  vec3 root = instanceMatrix[3].xyz;
  float blown = blownAt(root);
  float sway = 0.004 * sin(0.9 * time + 0.37 * root.x) * (1.0 + 3.0 * step(fireStart, time));
  point +=
    vec3(sway + 0.2 * blown * sin(root.x), -0.5 * blown * blown, -blown) *
    point.y *
    point.y *
    turn /
    length(turn[0]);
  vBurnt = time - caughtAt(root) - 1.6 * (1.0 - normalize(turn * normal).z) + 1.0 * point.y;
}
#else
uniform float samples;
vec3 embers = vec3(0.0);

void foliage(inout vec4 surface, vec3 shade) {
  float level = max(0.0, levelOf(1024.0 * vMapUv));
  vec4 texel = textureLod(map, vMapUv, level);
  // Far boughs average towards nothing in the mip levels, and would thin out.
  float cover = texel.a * (1.03 + 0.1 * level);
  if (cover < 0.25) discard;
  vec2 paint = texel.rg / texel.a;
  vec3 albedo =
    mix(vec3(0.046, 0.078, 0.036) * (0.1 + 1.25 * paint.r), vec3(0.075, 0.052, 0.038), paint.g) *
    shade;
  #ifdef ALPHA_TO_COVERAGE
  if (paint.g > 0.9)
    albedo *= 1.0 + 0.26 * grainAt(vec2(0.2 * (vPlace.x + vPlace.z), 0.035 * vPlace.y)).w;
  #endif
  if (vBurnt > -4.0) {
    vec4 patches = grainAt(vec2(vPlace.x + 0.6 * vPlace.z, vPlace.y) * 0.05);
    float burnt = vBurnt + 1.5 * patches.x;
    albedo = mix(albedo, albedo.ggb * vec3(1.3, 0.7, 0.6), smoothstep(-4.0, 0.0, burnt));
    albedo = mix(albedo, vec3(0.011), smoothstep(0.0, 3.5, burnt));
    cover *= 1.0 - (1.0 - paint.g) * smoothstep(4.0, 30.0, burnt + 5.0 * patches.y) * 0.72;
    float fresh = exp(-0.3 * max(burnt, 0.0));
    float flicker = sin(7.0 * time + 3.0 * patches.y + 1.5 * vPlace.y);
    float heat =
      smoothstep(0.0, 1.0, burnt) *
      (0.42 * fresh + 0.3) *
      smoothstep(0.9, 2.9, 0.45 * patches.y + 0.75 * patches.w + 0.2 * flicker + 1.3 * fresh);
    embers = fireColor(heat) + albedo * fireGlow(vPlace);
  }
  // Drivers round a share of a sample differently, so it is rounded here.
  surface = vec4(albedo, floor(samples * smoothstep(0.16, 0.72, cover) + 0.5) / samples);
  if (surface.a == 0.0) discard;
}
#endif
