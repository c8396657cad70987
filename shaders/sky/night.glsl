#include "../lib/constants.glsl"

struct Night {
  // Its columns point to the galactic centre, 90 degrees along the plane, and to the north pole.
  mat3 skyFromGalaxy;
  float starBrightness;
  float milkyWayBrightness;
  // Of the atmosphere overhead.
  vec3 opticalDepth;
};

// Relative to a star overhead, whose brightness is the catalogue's.
vec3 starTransmittance(Night night, vec3 direction) {
  // The planet's curve keeps the air mass finite at the horizon.
  const float CURVATURE = 0.06;
  const float ZENITH_AIR_MASS = 0.94;
  float airMass = 1.0 / (max(direction.y, 0.0) + CURVATURE);
  return exp(-night.opticalDepth * (airMass - ZENITH_AIR_MASS));
}

// The map holds the root of the light. The longitude runs across it, and the sine of the latitude
// up it, from -0.5 to 0.5.
vec3 milkyWayRadiance(Night night, sampler2D map, vec3 view) {
  // Old yellow stars crowd the centre, and young blue ones the arms. The eye sees both bluer than
  // they are.
  const vec3 ARM_TINT = vec3(0.5, 0.8, 1.3);
  const vec3 CENTRE_TINT = vec3(0.92, 1.0, 1.1);
  if (night.milkyWayBrightness == 0.0) return vec3(0.0);
  vec3 galactic = view * night.skyFromGalaxy;
  if (abs(galactic.z) > 0.5) return vec3(0.0);
  vec2 uv = vec2(atan(galactic.y, galactic.x) / SKY_TWO_PI, galactic.z) + 0.5;
  float root = textureLod(map, uv, 0.0).r;
  float towardsCentre = 0.75 + 0.25 * galactic.x;
  vec3 tint = mix(ARM_TINT, CENTRE_TINT, root * towardsCentre);
  return tint * root * root * night.milkyWayBrightness * starTransmittance(night, view);
}
