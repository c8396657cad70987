// What lies between the eye and an object of the sky cell.
#include "../lib/veil.glsl"

// 1 while the cell is drawn for the environment, which lays its own clouds over it.
uniform float cellInCube;
// Each is 0 or 1.
uniform float cellTakesAir;
uniform float cellIsCut;

// The metres of air that an object takes when it is `metres` away.
float cellAirOver(float metres) {
  return cellTakesAir * min(metres, skyDistance);
}

SkyAir cellVeilAt(vec3 direction, vec2 clip, float airMetres) {
  if (cellInCube == 0.0) return skyVeilAt(direction, clip, airMetres);
  float kept = skyFogKept(direction, airMetres);
  return SkyAir(vec3(kept), skyFogColor(direction, skyHorizon(direction)) * (1.0 - kept));
}

// The share of a pixel that the horizon leaves.
float cellAboveHorizon(vec3 direction) {
  return mix(1.0, clamp(direction.y / skyPixelAngle + 0.5, 0.0, 1.0), cellIsCut);
}

// `light`, dimmed with its hue kept until no channel passes `most`.
vec3 cellCapped(vec3 light, float most) {
  return light * min(1.0, most / max(max(light.r, light.g), max(light.b, 1e-9)));
}
