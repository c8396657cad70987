// Rock, driftwood and hide: noise that gives a surface its colour and its bumps, wet at the foot
// and ashen on top.
#include "./common.glsl"

// The noise's repeats in a unit of vPattern, across and up, and the height of its bumps in metres.
uniform vec3 weathering;
// Where the noise is read: in the world for a rock, along the grain for a log.
varying vec3 vPattern;

#ifdef IN_FRAGMENT
// Two flat noises at right angles stand in for a solid one.
vec4 solidNoiseAt(sampler2D noiseTile, vec3 point) {
  // About 1 / sqrt(2), which keeps the sum's deviation at 1.
  const float WEIGHT = 0.7;
  vec4 front = noiseAt(noiseTile, point.xy + 0.31 * point.z);
  vec4 side = noiseAt(noiseTile, point.zy * vec2(0.9, 1.1) + 0.23 * point.x + 0.5);
  return WEIGHT * (front + side);
}

// Bump mapping from screen derivatives, as in three's perturbNormalArb.
vec3 bumpedNormal(vec3 normal, vec3 point, float heightM) {
  vec3 across = cross(dFdy(point), normal);
  vec3 along = cross(normal, dFdx(point));
  float area = dot(dFdx(point), across);
  vec3 gradient = sign(area) * (dFdx(heightM) * across + dFdy(heightM) * along);
  return normalize(normal * abs(area) - gradient + 1e-12);
}

// `upness` is the Y of the normal in the world: ash lies on what faces up.
vec3 weatheredAlbedo(vec3 albedo, vec4 noise, float wet, float upness, float ash) {
  const float WET_DARKENING = 0.55;
  const float SOOT_DARKENING = 0.6;
  float cracks = 0.3 * max(noise.z, 0.0);
  float mottle = 1.1 + 0.22 * noise.x + 0.22 * noise.y + 0.12 * noise.w - cracks;
  albedo *= clamp(mottle, 0.15, 2.0) * (1.0 - WET_DARKENING * wet);
  float ashCover = ash * smoothstep(0.4, 0.9, upness + 0.1 * noise.w);
  return mix(albedo * (1.0 - SOOT_DARKENING * ash), ASH_ALBEDO, ashCover);
}

// The entry point. `normal` is in view space.
void shadeWeathered(inout vec3 albedo, inout float roughness, inout vec3 normal, out vec3 glow) {
  const float DRY_ABOVE_M = 0.2;
  const float WET_BELOW_M = 0.03;
  const float WET_ROUGHNESS = 0.35;
  vec4 noise = solidNoiseAt(noiseMap, vPattern * weathering.xyx);
  float heightM = weathering.z * (noise.y - 0.12 * max(noise.z, 0.0));
  normal = bumpedNormal(normal, -vViewPosition, heightM);

  vec3 worldNormal = normal * mat3(viewMatrix);
  float wet = 1.0 - smoothstep(WET_BELOW_M, DRY_ABOVE_M, vWorldPoint.y + 0.025 * noise.x);
  albedo = weatheredAlbedo(albedo, noise, wet, worldNormal.y, filmAsh);
  roughness = mix(roughness, WET_ROUGHNESS, wet);
  float facingForest = max(0.0, 0.25 - worldNormal.z);
  glow = albedo * firelightAt(vWorldPoint, filmTime, filmFireStart) * facingForest;
}
#endif
