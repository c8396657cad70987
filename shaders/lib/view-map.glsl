#include "./frame.glsl"

// The clear sky is drawn once a frame into a small map. Across it runs the azimuth, and up it the
// root of the elevation. Both are measured along a diamond and not a circle, so that reading it
// takes no trigonometry.
const float SKY_VIEW_MAP_ROWS = 64.0;

// `turn` runs from 0 to 1 all the way round, and `root` from -1 straight down to 1 straight up.
vec3 skyDirectionOnDiamond(float turn, float root) {
  float north = 1.0 - abs(4.0 * turn - 2.0);
  vec2 level = normalize(vec2(sign(turn - 0.5) * (1.0 - abs(north)), -north)) * (1.0 - root * root);
  return normalize(vec3(level.x, root * abs(root), level.y));
}

vec3 skyDirectionOfViewMap(vec2 uv) {
  return skyDirectionOnDiamond(uv.x, (uv.y * SKY_VIEW_MAP_ROWS - 0.5) / (SKY_VIEW_MAP_ROWS - 1.0));
}

// `steepness` is 0 at the horizon and 1 overhead.
vec3 skyReadViewMap(vec3 direction, float steepness) {
  float fromNorth = 0.25 + 0.25 * direction.z / (abs(direction.x) + abs(direction.z) + 1e-9);
  return textureLod(
    skyViewMap,
    vec2(
      direction.x < 0.0
        ? 0.5 - fromNorth
        : 0.5 + fromNorth,
      (sqrt(steepness) * (SKY_VIEW_MAP_ROWS - 1.0) + 0.5) / SKY_VIEW_MAP_ROWS
    ),
    0.0
  ).rgb;
}

// The clear sky in a direction, without discs, clouds or fog. Below the horizon, the horizon's.
vec3 skyRadiance(vec3 direction) {
  return skyReadViewMap(
    direction,
    max(direction.y, 0.0) / (abs(direction.y) + length(direction.xz))
  );
}

// The sky that lights the air in front of a surface: that of the horizon, or a little above it for
// a rising ray.
vec3 skyHorizon(vec3 direction) {
  return skyReadViewMap(direction, 0.25 * max(direction.y, 0.0));
}
