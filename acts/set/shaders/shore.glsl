// The flat, its pools and the sea are one surface, so that the waterline can lie anywhere.
// This file holds the entry points.
#include "./common.glsl"
#include "./shore/swell.glsl"

#ifdef IN_VERTEX
void liftBySwell(inout vec3 point) {
  float offshoreM = metresOffshore(point.xz, filmTide);
  point.y += swellAt(point.xz, offshoreM, filmTime, filmAsh).x;
}
#else
#include "./shore/ground.glsl"
#include "./shore/sand.glsl"
#include "./shore/sea.glsl"
#include "./shore/mirror.glsl"

uniform sampler2D rippleMap;
uniform sampler2D waveMap;
uniform sampler2D mirrorMap;
uniform mat4 mirrorFromWorld;
// Pools that a shot depends on: x, z, radius and depth. The first is a dry bar, with low ripples.
uniform vec4 shorePools[POOL_COUNT];

Site siteOfPixel() {
  return siteAt(noiseMap, vWorldPoint.xz, filmTime, filmTide);
}

Ground shadeGround(Site site) {
  Ground ground = STILL_WATER;
  vec3 ripples = ripplesAt(rippleMap, site);
  if (site.sea < 1.0) {
    ground = sandAt(site, ripples, speckleAt(noiseMap, site.place), shorePools, filmAsh);
    ground.coals = coalsAt(site, filmTime, filmFireStart);
  }

  vec2 chop = chopAt(waveMap, site.place, filmTime);
  ground.slope += ground.water * breezeAt(site, filmTime, filmBlastTime, filmAsh) * chop;
  if (site.sea > 0.0) {
    float seaState = seaStateAt(site, filmAsh);
    vec2 slope = seaSlopeAt(waveMap, site, chop, seaState, filmTime, filmAsh);
    float foam = foamAt(noiseMap, site, chop, filmTime, filmAsh);
    flood(ground, site, slope, foam, seaState, filmAsh);
    ground.slope += slopeFacingEye(vWorldPoint, cameraPosition, site.sea * seaState);
  }
  return ground;
}

vec3 worldNormalOf(Ground ground) {
  return normalize(vec3(-ground.slope.x, 1.0, -ground.slope.y));
}

// The mirror holds sky, trees and fire together, so it stands in for the environment wherever it
// has the answer.
void addReflections(inout ReflectedLight light, Ground ground, float sea) {
  const float MOST_HIGHLIGHT = 12.0;
  vec3 normal = worldNormalOf(ground);
  vec3 view = normalize(vWorldPoint - cameraPosition);
  vec2 uv = mirrorUv(mirrorFromWorld, vWorldPoint, view, normal);
  float fresnel = reflectance(dot(-view, normal), ground.water, sea, filmAsh);
  vec3 fromMirror = mirroredAt(mirrorMap, uv, ground.blur) * fresnel * ground.gloss;
  vec3 fromEnvironment = light.indirectSpecular * mix(0.5, 1.0, ground.gloss);
  float mirrorShare = withinMirror(uv) * smoothstep(0.0, 0.2, ground.gloss);
  light.indirectSpecular = mix(fromEnvironment, fromMirror, mirrorShare);

  // The mirror has the key's own disc in it already.
  float highlightShare = mix(0.6 * (1.0 - ground.water), 0.12, sea);
  light.directSpecular = min(light.directSpecular * highlightShare, MOST_HIGHLIGHT);
}

void addFirelight(inout ReflectedLight light, Ground ground) {
  const float COALS_HEAT = 0.4;
  vec3 firelight = firelightAt(vWorldPoint, filmTime, filmFireStart);
  float facingForest = max(0.0, 1.1 - 3.0 * worldNormalOf(ground).z);
  vec3 glow = fireColor(COALS_HEAT * ground.coals);
  light.indirectDiffuse += ground.albedo * firelight * facingForest + glow;
}
#endif
