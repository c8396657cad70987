// Lays the volumes over the scene in two passes, for the far side of each outline and for the near.
// The depth test chooses between them sample by sample, so a tree before smoke keeps its smooth
// edge and shows no fringe of sky.
#include "./cell.glsl"

uniform sampler2D volumeMap;
uniform highp sampler2D splitMap;

// The mean of a cell's texels on this pass's side. Each was drawn against its farthest depth.
vec4 volumesBeside(ivec2 cell, vec2 within, float split) {
  vec4 sum = vec4(0.0);
  float weights = 0.0;
  for (int corner = 0; corner < 4; corner++) {
    ivec2 texel = texelOf(cell, corner);
    vec2 nearness = abs(within - vec2(corner & 1, corner >> 1)) + 0.01;
    float weight =
      nearness.x * nearness.y * float(texelFetch(depthMap, texel, 0).y < split == NEAR_SIDE);
    sum += weight * texelFetch(volumeMap, texel, 0);
    weights += weight;
  }
  return sum / max(weights, 1e-6);
}

void main() {
  vec2 at = gl_FragCoord.xy / float(STRIDE);
  ivec2 cell = ivec2(at + 0.5);
  vec2 split = texelFetch(splitMap, cell, 0).xy;
  vec4 volumes = vec4(0.0);
  if (split.y > 0.0) volumes = volumesBeside(cell, fract(at + 0.5), split.y);
  else if (!NEAR_SIDE) volumes = textureLod(volumeMap, at / vec2(textureSize(volumeMap, 0)), 0.0);
  if (volumes == vec4(0.0)) discard;
  gl_FragColor = volumes;
  gl_FragDepth = split.x;
}
