// A footprint is the square between the middles of four texels of the soft particles' small target.
// All its pixels are filtered from the same four.

ivec2 footprintTexel(ivec2 footprint, int corner, ivec2 size) {
  return clamp(footprint - ivec2(corner & 1, corner >> 1), ivec2(0), size - 1);
}
