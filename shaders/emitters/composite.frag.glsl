// Lays the soft particles over the scene in two passes: one for the far side of each silhouette,
// and one for the near. The depth test chooses between them sample by sample, so a tree before
// smoke keeps its smooth edge and shows no fringe of sky.
#include "./footprint.glsl"

uniform sampler2D particleMap;
uniform highp sampler2D depthBounds;
uniform highp sampler2D splitMap;
uniform highp sampler2D meanDepthMap;
uniform highp sampler2D glassDepth;
uniform bool hasGlass;

// Round the edge of glass, the small target holds particles that the scene has drawn already.
bool isDrawnBehindGlass(highp sampler2D glassMap, highp sampler2D depthMap, vec2 pixel, vec2 uv) {
  float glass = texelFetch(glassMap, ivec2(pixel), 0).r;
  vec2 weightedLogDepth = textureLod(depthMap, uv, 0.0).rg;
  return glass > 0.0 && weightedLogDepth.x >= log2(glass) * weightedLogDepth.y;
}

// A bilinear filter of only those texels that lie on one side of the depth `split`.
vec4 filterOneSide(
  sampler2D map,
  highp sampler2D bounds,
  ivec2 footprint,
  vec2 within,
  float split,
  bool isNearSide
) {
  // A side's only texel must count even at the far corner.
  const float MIN_WEIGHT = 0.01;
  vec4 sum = vec4(0.0);
  float weights = 0.0;
  for (int corner = 0; corner < 4; corner++) {
    ivec2 texel = footprintTexel(footprint, corner, textureSize(bounds, 0));
    bool isNear = texelFetch(bounds, texel, 0).y < split;
    vec2 bilinear = abs(within - vec2(corner & 1, corner >> 1)) + MIN_WEIGHT;
    float weight = isNear == isNearSide ? bilinear.x * bilinear.y : 0.0;
    sum += weight * texelFetch(map, texel, 0);
    weights += weight;
  }
  return sum / max(weights, 1e-6);
}

void main() {
  vec2 inTexels = gl_FragCoord.xy / float(DOWNSCALE);
  ivec2 footprint = ivec2(inTexels + 0.5);
  vec2 split = texelFetch(splitMap, footprint, 0).xy;
  vec2 uv = inTexels / vec2(textureSize(particleMap, 0));
  if (hasGlass && isDrawnBehindGlass(glassDepth, meanDepthMap, gl_FragCoord.xy, uv)) discard;
  vec4 particles = vec4(0.0);
  if (split.y > 0.0) {
    particles = filterOneSide(
      particleMap,
      depthBounds,
      footprint,
      fract(inTexels + 0.5),
      split.y,
      IS_NEAR_SIDE
    );
  } else if (!IS_NEAR_SIDE) {
    particles = textureLod(particleMap, uv, 0.0);
  }
  if (particles == vec4(0.0)) discard;
  gl_FragColor = particles;
  gl_FragDepth = split.x;
}
