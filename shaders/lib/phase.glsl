// Phase functions: the share of scattered light that leaves in a direction, per steradian.
#include "./constants.glsl"

// The anisotropy `g` runs from -1, all backwards, to 1, all forwards.
float skyHenyeyGreenstein(float cosTheta, float g) {
  float base = 1.0 + g * g - 2.0 * g * cosTheta;
  return (1.0 - g * g) / (4.0 * SKY_PI) * inversesqrt(base) / base;
}
