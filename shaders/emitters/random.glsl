#include "../lib/constants.glsl"
#include "../lib/hash.glsl"

// A particle draws four random numbers for each of these.
const uint FOR_SPAWN = 1u;
const uint FOR_TRAITS = 2u;
const uint FOR_LAUNCH = 3u;
const uint FOR_SPRITE = 4u;

// Each is in [0, 1), and has 16 bits.
vec4 random4(uint seed, uint purpose) {
  const uint GOLDEN_RATIO_BITS = 0x9e3779b9u;
  uint first = skyHash(seed + purpose * GOLDEN_RATIO_BITS);
  uint second = skyHash(first);
  return vec4(first >> 16u, first & 0xffffu, second >> 16u, second & 0xffffu) / 65536.0;
}

// A point in the unit ball. Points are a little denser towards the middle.
vec3 pointInBall(vec3 random) {
  float up = 2.0 * random.y - 1.0;
  vec3 level = vec3(cos(SKY_TWO_PI * random.x), 0.0, sin(SKY_TWO_PI * random.x));
  return level * sqrt((1.0 - up * up) * random.z) + vec3(0.0, up * sqrt(random.z), 0.0);
}

// Points that fill a cube evenly, however many are taken. X steps by the golden ratio, since a
// shape is most often a long line. The other steps are those whose short runs fall least into
// stripes.
vec3 lowDiscrepancy(uint index) {
  const uvec3 STEPS = uvec3(2654435769u, 471772345u, 2540572031u);
  return vec3(index * STEPS >> 8u) / 16777216.0;
}
