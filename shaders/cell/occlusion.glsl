// What lies between the eye and an object of the sky cell. It is joined to a host's own shaders, so
// every name begins with "skyCell".
#include "../lib/occlusion.glsl"

struct SkyCellObject {
  bool takesFog;
  bool isCutByHorizon;
  float maxBrightness;
};

uniform SkyCellObject skyCellObject;
// True while the cell is drawn into a cube for a panorama, which lays its own clouds over it.
uniform bool skyCellIsInCube;

// The metres of fog in front of an object that is `distanceM` away.
float skyCellFogM(SkyCellObject object, SkyAir air, float distanceM) {
  return object.takesFog
    ? min(distanceM, air.skyDistanceM)
    : 0.0;
}

vec4 skyCellClouds(sampler2D cloudMap, vec2 clip, bool isInCube) {
  if (isInCube) return vec4(0.0, 0.0, 0.0, 1.0);
  return skySampleClouds(cloudMap, clip);
}

// The share of a pixel that the horizon leaves.
float skyCellAboveHorizon(SkyCellObject object, float pixelAngle, vec3 direction) {
  return object.isCutByHorizon
    ? clamp(direction.y / pixelAngle + 0.5, 0.0, 1.0)
    : 1.0;
}

// `radiance`, dimmed with its hue kept until no channel passes the object's limit.
vec3 skyCellLimit(SkyCellObject object, vec3 radiance) {
  float brightest = max(max(radiance.r, radiance.g), max(radiance.b, 1e-9));
  return radiance * min(1.0, object.maxBrightness / brightest);
}
