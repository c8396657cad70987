#include "./frame.glsl"

// The clear sky is drawn once a frame into a small map. Across it runs the azimuth; up it the root of the elevation.
const vec2 SKY_VIEW_MAP_SIZE = vec2(128.0, 64.0);

vec3 skyDirectionOfViewMap(vec2 uv) {
  float root = (uv.y * SKY_VIEW_MAP_SIZE.y - 0.5) / (SKY_VIEW_MAP_SIZE.y - 1.0);
  float elevation = root * root * 1.5707963;
  float azimuth = (uv.x - 0.5) * 6.2831853;
  return vec3(sin(azimuth) * cos(elevation), sin(elevation), -cos(azimuth) * cos(elevation));
}

vec3 skyReadViewMap(vec3 direction, float elevation) {
  float u = atan(direction.x, 1e-9 - direction.z) / 6.2831853 + 0.5;
  return textureLod(skyViewMap, vec2(u, (sqrt(elevation / 1.5707963) * (SKY_VIEW_MAP_SIZE.y - 1.0) + 0.5) / SKY_VIEW_MAP_SIZE.y), 0.0).rgb;
}

// The clear sky in a direction, without discs, clouds or fog. Below the horizon, the horizon's.
vec3 skyRadiance(vec3 direction) { return skyReadViewMap(direction, asin(clamp(direction.y, 0.0, 1.0))); }

// The sky that lights the air in front of a surface: that of the horizon, or a little above it for a rising ray.
vec3 skyHorizon(vec3 direction) { return skyReadViewMap(direction, 0.3 * max(direction.y, 0.0)); }
