// For each footprint, the depth that parts its near samples from its far ones, as the depth buffer
// holds it. If a silhouette crosses it, the second number is that depth in scene units.
#include "../lib/depth.glsl"
#include "./footprint.glsl"

uniform highp sampler2D depthBounds;
uniform sampler2D meanDepthMap;
uniform vec3 depthRange;

// Depths in a greater ratio than this lie on two sides of a silhouette.
const float SILHOUETTE_RATIO = 1.2;
// The split lies no further than this ratio behind the nearest depth.
const float MAX_SPLIT_RATIO = 1.6;
// A plane spans at most this many times the change of 1 / depth under its flattest texel.
const float PLANE_SLOPES = 4.0;

void main() {
  float nearest = SKY_NO_DEPTH;
  float farthest = 0.0;
  // Each texel was drawn against its own farthest depth.
  float nearestTexel = SKY_NO_DEPTH;
  float flattestSlope = SKY_NO_DEPTH;
  vec2 logDepthAndWeight = vec2(0.0);
  for (int corner = 0; corner < 4; corner++) {
    ivec2 texel = footprintTexel(ivec2(gl_FragCoord.xy), corner, textureSize(depthBounds, 0));
    vec2 bounds = texelFetch(depthBounds, texel, 0).xy;
    nearest = min(nearest, bounds.x);
    farthest = max(farthest, bounds.y);
    nearestTexel = min(nearestTexel, bounds.y);
    flattestSlope = min(flattestSlope, 1.0 / bounds.x - 1.0 / bounds.y);
    logDepthAndWeight += texelFetch(meanDepthMap, texel, 0).xy;
  }
  float split = nearest * min(sqrt(farthest / nearest), MAX_SPLIT_RATIO);
  // Ground at a grazing angle spans a wide range of depth too, but slopes alike under every texel.
  bool isPlane = PLANE_SLOPES * flattestSlope > 1.0 / nearest - 1.0 / farthest;
  bool hasSilhouette = farthest > SILHOUETTE_RATIO * nearest && nearestTexel < split && !isPlane;
  if (!hasSilhouette) {
    // All that is near is thinner than a texel. It is covered if it lies behind the particles.
    float particleDepth = exp2(logDepthAndWeight.x / max(logDepthAndWeight.y, 1e-7));
    float beforeScene = min(nearestTexel, depthRange.y) / (SILHOUETTE_RATIO * SILHOUETTE_RATIO);
    split = min(particleDepth, beforeScene);
  }
  float stored = skyStoredDepth(max(split, depthRange.x), depthRange);
  gl_FragColor = vec4(stored, hasSilhouette ? split : 0.0, 0.0, 1.0);
}
