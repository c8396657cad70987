// Reads a depth buffer of any of three's kinds. `range` is the camera's near, its far, and 1 if it
// is orthographic. The result is in scene units along the view, and is vast where nothing was
// drawn.
float skyViewDepth(float stored, vec3 range) {
  #ifdef USE_REVERSED_DEPTH_BUFFER
  float nearness = stored;
  #else
  float nearness = 1.0 - stored;
  #endif
  if (nearness <= 0.0) return 1e12;
  if (range.z > 0.0) return mix(range.y, range.x, nearness);
  #ifdef USE_LOGARITHMIC_DEPTH_BUFFER
  return exp2(stored * log2(range.y + 1.0)) - 1.0;
  #else
  return range.x * range.y / (range.x + nearness * (range.y - range.x));
  #endif
}

// What the buffer would hold for a depth.
float skyStoredDepth(float depth, vec3 range) {
  float nearness = (range.y - depth) / (range.y - range.x);
  if (range.z == 0.0) {
    #ifdef USE_LOGARITHMIC_DEPTH_BUFFER
    return log2(depth + 1.0) / log2(range.y + 1.0);
    #endif
    nearness *= range.x / depth;
  }
  #ifdef USE_REVERSED_DEPTH_BUFFER
  return nearness;
  #else
  return 1.0 - nearness;
  #endif
}
