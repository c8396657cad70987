#include "./frame.glsl"

// Galactic axes in sky space: the centre, 90 degrees along the plane, and the north pole.
uniform mat3 skyFromGalaxy;
// The brightness of the stars, and of the Milky Way.
uniform vec2 skyStarlight;
// Longitude across; sin(latitude) from -0.5 to 0.5 up. It holds the root of the light.
uniform sampler2D skyGalaxy;
// How much air there is overhead to dim a star, for each colour.
uniform vec3 skyStarDepth;

vec3 skyStarKept(vec3 direction) {
  return exp(-skyStarDepth * (1.0 / (max(direction.y, 0.0) + 0.06) - 0.94));
}

vec3 skyMilkyWay(vec3 view) {
  if (skyStarlight.y == 0.0) return vec3(0.0);
  vec3 galactic = view * skyFromGalaxy;
  if (abs(galactic.z) > 0.5) return vec3(0.0);
  float root = textureLod(
    skyGalaxy,
    vec2(atan(galactic.y, galactic.x) / 6.2831853, galactic.z) + 0.5,
    0.0
  ).r;
  // Old yellow stars crowd the centre, and young blue ones the arms.
  // The eye sees both bluer than they are.
  vec3 tint = mix(vec3(0.5, 0.8, 1.3), vec3(0.92, 1.0, 1.1), root * (0.75 + 0.25 * galactic.x));
  return tint * root * root * skyStarlight.y * skyStarKept(view);
}
