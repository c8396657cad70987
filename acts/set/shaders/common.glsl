// What every material of the set shares. ../shared.ts sets the uniforms.
// Only a material's entry points read uniforms and varyings. Other functions take arguments.

// The film's clock, and the seconds of its FIRE and BLAST cues.
uniform float filmTime;
uniform float filmFireStart;
uniform float filmBlastTime;
// Metres south of the origin at which the sea begins.
uniform float filmTide;
// How much ash has fallen, from 0 to 1.
uniform float filmAsh;
uniform sampler2D noiseMap;
varying vec3 vWorldPoint;

const vec3 ASH_ALBEDO = vec3(0.2, 0.19, 0.185);

#ifdef IN_VERTEX
// An entry point of every material.
void writeWorldPoint(vec3 local) {
  #ifdef USE_INSTANCING
  local = (instanceMatrix * vec4(local, 1.0)).xyz;
  #endif
  vWorldPoint = (modelMatrix * vec4(local, 1.0)).xyz;
}
#endif

#ifdef IN_FRAGMENT
// Each driver has its own shortcut for the mip level, so it is worked out here.
float mipLevelOf(vec2 texels) {
  vec2 alongX = dFdx(texels);
  vec2 alongY = dFdy(texels);
  float longestSquared = max(dot(alongX, alongX), dot(alongY, alongY));
  return 0.5 * log2(max(longestSquared, 1e-12));
}

// The tiles of ../textures.ts hold this many standard deviations on each side of 0.5.
const float TILE_DEVIATIONS = 3.0;

// Four noises with a standard deviation of 1: two broad (x, y), one of ridges (z) and one fine (w).
vec4 noiseAt(sampler2D tile, vec2 uv) {
  const float TILE_TEXELS = 256.0;
  vec4 texel = textureLod(tile, uv, mipLevelOf(TILE_TEXELS * uv));
  return 2.0 * TILE_DEVIATIONS * texel - TILE_DEVIATIONS;
}
#endif

// Metres into the forest, whose edge curves round the bay. ../land.ts has the same function.
float metresInland(vec2 place) {
  const float EDGE_Z_M = -62.0;
  float curve = 0.0021 * place.x * place.x;
  float meander = 7.0 * sin(0.045 * place.x + 0.6);
  return EDGE_Z_M - place.y + curve + meander;
}

// Fire at `heat` from 0 to 1: dull red, through orange, to yellow.
vec3 fireColor(float heat) {
  return heat * vec3(4.2 * heat + 0.3, 1.9 * heat * heat + 0.015, 0.16 * heat * heat * heat);
}

// The burning forest's light at a point on the shore.
vec3 firelightAt(vec3 point, float time, float fireStart) {
  const vec3 COLOR = vec3(1.0, 0.25, 0.035);
  const float HALF_LIGHT_M = 15.0;
  float metresFromForest = max(0.0, -metresInland(point.xz));
  float falloff = 1.0 / (1.0 + pow(metresFromForest / HALF_LIGHT_M, 2.0));
  float growth = smoothstep(fireStart + 2.0, fireStart + 14.0, time);
  float slowFlicker = 0.12 * sin(5.0 * time + 0.3 * point.x);
  float fastFlicker = 0.1 * sin(8.3 * time - 0.17 * point.x);
  return COLOR * growth * falloff * (1.0 + slowFlicker + fastFlicker);
}
