// What every surface of the set knows. See ../story.ts.
uniform float time;
// Metres south of the origin at which the sea begins.
uniform float tide;
uniform float ash;
uniform float fireStart;
uniform float blastTime;
uniform sampler2D grain;
varying vec3 vPlace;

#ifdef IN_VERTEX
vec3 placeOf(vec3 local) {
  #ifdef USE_INSTANCING
  local = (instanceMatrix * vec4(local, 1.0)).xyz;
  #endif
  return (modelMatrix * vec4(local, 1.0)).xyz;
}
#endif

#ifdef IN_FRAGMENT
// Each driver has its own shortcut for the mip level, so it is worked out here.
float levelOf(vec2 texels) {
  return 0.5 *
  log2(max(max(dot(dFdx(texels), dFdx(texels)), dot(dFdy(texels), dFdy(texels))), 1e-12));
}

// Four noises with a deviation of 1: two broad, one of lace and one fine.
vec4 grainAt(vec2 uv) {
  return 6.0 * textureLod(grain, uv, levelOf(256.0 * uv)) - 3.0;
}
#endif

// Metres into the forest. The twin of `inland` in ../land.ts.
float inland(vec2 place) {
  return -62.0 - place.y + 0.0021 * place.x * place.x + 7.0 * sin(0.045 * place.x + 0.6);
}

// Fire at `heat` from 0 to 1: dull red, through orange, to yellow.
vec3 fireColor(float heat) {
  return heat * vec3(4.2 * heat + 0.3, 1.9 * heat * heat + 0.015, 0.16 * heat * heat * heat);
}

// The burning forest's light at a place on the shore.
vec3 fireGlow(vec3 place) {
  float near = 1.0 / (1.0 + pow(max(0.0, -inland(place.xz)) / 15.0, 2.0));
  return vec3(1.0, 0.25, 0.035) *
  smoothstep(fireStart + 2.0, fireStart + 14.0, time) *
  near *
  (1.0 + 0.12 * sin(5.0 * time + 0.3 * place.x) + 0.1 * sin(8.3 * time - 0.17 * place.x));
}

const vec3 ASH = vec3(0.2, 0.19, 0.185);
