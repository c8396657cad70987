// The sky-view LUT (Hillaire, 2020) holds the clear sky, and is drawn once a frame. The azimuth
// runs across it, and the root of the elevation up it. Both are measured along a diamond and not a
// circle, so that reading it takes no trigonometry.
#include "./frame.glsl"

// `turn` runs from 0 to 1 all the way round. `rootSteepness` runs from -1, straight down, to 1.
vec3 skyDirectionOnDiamond(float turn, float rootSteepness) {
  float north = 1.0 - abs(4.0 * turn - 2.0);
  float east = sign(turn - 0.5) * (1.0 - abs(north));
  vec2 level = normalize(vec2(east, -north)) * (1.0 - rootSteepness * rootSteepness);
  return normalize(vec3(level.x, rootSteepness * abs(rootSteepness), level.y));
}

// The middle of the first row is the horizon, and that of the last the zenith.
vec3 skyDirectionFromLutUv(vec2 uv) {
  return skyDirectionOnDiamond(uv.x, (uv.y * SKY_VIEW_LUT_ROWS - 0.5) / (SKY_VIEW_LUT_ROWS - 1.0));
}

// `steepness` is 0 at the horizon and 1 overhead.
vec3 skySampleViewLut(sampler2D lut, vec3 direction, float steepness) {
  float turnFromNorth = 0.25 + 0.25 * direction.z / (abs(direction.x) + abs(direction.z) + 1e-9);
  float u = direction.x < 0.0 ? 0.5 - turnFromNorth : 0.5 + turnFromNorth;
  float v = (sqrt(steepness) * (SKY_VIEW_LUT_ROWS - 1.0) + 0.5) / SKY_VIEW_LUT_ROWS;
  return textureLod(lut, vec2(u, v), 0.0).rgb;
}

// The clear sky in a direction, without discs, clouds or fog. Below the horizon, the horizon's.
vec3 skyRadiance(sampler2D lut, vec3 direction) {
  float steepness = max(direction.y, 0.0) / (abs(direction.y) + length(direction.xz));
  return skySampleViewLut(lut, direction, steepness);
}

// The sky that lights what lies in front of a surface: that of the horizon, or a little above it
// for a rising ray.
vec3 skyHorizonRadiance(sampler2D lut, vec3 direction) {
  const float SKY_ZENITH_RAY_STEEPNESS = 0.25;
  return skySampleViewLut(lut, direction, SKY_ZENITH_RAY_STEEPNESS * max(direction.y, 0.0));
}
