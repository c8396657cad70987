// Reads a depth buffer of any of three's kinds. `range` is the camera's near plane, its far plane,
// and 1 if it is orthographic.
#include "./constants.glsl"

// Scene units along the view.
float skyViewDepth(float stored, vec3 range) {
  float near = range.x;
  float far = range.y;
  #ifdef USE_REVERSED_DEPTH_BUFFER
  float nearness = stored;
  #else
  float nearness = 1.0 - stored;
  #endif
  if (nearness <= 0.0) return SKY_NO_DEPTH;
  if (range.z > 0.0) return mix(far, near, nearness);
  #ifdef USE_LOGARITHMIC_DEPTH_BUFFER
  return exp2(stored * log2(far + 1.0)) - 1.0;
  #else
  return near * far / (near + nearness * (far - near));
  #endif
}

// What the buffer would hold for a depth.
float skyStoredDepth(float depth, vec3 range) {
  float near = range.x;
  float far = range.y;
  float nearness = (far - depth) / (far - near);
  if (range.z == 0.0) {
    #ifdef USE_LOGARITHMIC_DEPTH_BUFFER
    return log2(depth + 1.0) / log2(far + 1.0);
    #endif
    nearness *= near / depth;
  }
  #ifdef USE_REVERSED_DEPTH_BUFFER
  return nearness;
  #else
  return 1.0 - nearness;
  #endif
}
