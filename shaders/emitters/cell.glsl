// A cell is the square between the middles of four texels of the volumes' picture, so all its
// pixels are filtered from the same four.
uniform highp sampler2D depthMap;

// Depths in a greater ratio than this lie on two sides of an outline.
const float OUTLINE = 1.2;

ivec2 texelOf(ivec2 cell, int corner) {
  return clamp(cell - ivec2(corner & 1, corner >> 1), ivec2(0), textureSize(depthMap, 0) - 1);
}
