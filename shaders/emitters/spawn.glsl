#include "./birth.glsl"

uniform highp sampler2D lifeMap;
// X and Z of the direction that the shape's azimuth names.
uniform vec2 bearing;
uniform int siteSeed;
uniform float siteRadius;
uniform float pointCount;

const float TURN = 6.2831853;
const int LIFE_SAMPLES = 61;

const int WALL = 0,
  WAKE = 1,
  SKIRT = 2,
  CORE = 3;

struct Spawn {
  // From the emitter's position.
  vec3 offset;
  // Where in the shape it is, from 0 to 1 each way.
  vec3 share;
  // How vigorous its site is, about 1.
  float vigour;
  // Its part in a front.
  int role;
};

vec3 inBall(vec3 dice) {
  float up = 2.0 * dice.y - 1.0;
  return vec3(cos(TURN * dice.x), 0.0, sin(TURN * dice.x)) * sqrt((1.0 - up * up) * dice.z) +
  vec3(0.0, up * sqrt(dice.z), 0.0);
}

// Points that fill a cube evenly, however many are taken. X steps by the golden ratio, since a
// shape is most often a long line. The other steps came from a search for those whose short runs
// fall least into stripes.
vec3 evenly(uint turn) {
  return vec3(turn * uvec3(2654435769u, 471772345u, 2540572031u) >> 8u) / 16777216.0;
}

// In the shape's own frame, which is turned by its azimuth: X across, Y up from its base, and Z
// away from that bearing.
vec3 inShape(vec3 share, vec3 extent) {
  vec2 round = vec2(cos(TURN * share.x), sin(TURN * share.x));
  #if defined(SHAPE_LINE)
  return vec3((share.x - 0.5) * extent.x, 0.0, 0.0);
  #elif defined(SHAPE_BOX) || defined(SHAPE_BAND)
  return (share - vec3(0.5, 0.0, 0.5)) * extent;
  #elif defined(SHAPE_DISC)
  return vec3(0.5 * sqrt(share.z) * round, share.y).xzy * extent;
  #elif defined(SHAPE_DOME)
  return vec3(0.5 * sqrt(1.0 - share.y * share.y) * round, share.y).xzy * extent;
  #elif defined(SHAPE_FRONT)
  // A gust front has towers along its top and sinks at its ends. It leans back from a nose at the
  // ground.
  float across = (share.x - 0.5) * extent.x;
  float wave = across / max(extent.y, 1e-3);
  float towers =
    (0.76 + 0.16 * sin(2.3 * wave + 1.0) + 0.08 * sin(5.9 * wave)) *
    sqrt(min(12.0 * share.x * (1.0 - share.x), 1.0));
  return vec3(
    across,
    share.y * towers * extent.y,
    -extent.z * (0.6 * share.y * share.y + 0.4 * share.z)
  );
  #else
  return vec3(0.0);
  #endif
}

Spawn spawnOf(Birth birth) {
  vec4 dice = diceOf(birth.bits, 1u);
  vec3 share = dice.xyz;
  float vigour = 1.0;
  int role = WALL;
  #if defined(LOOK_PUFF) || defined(LOOK_FLAME)
  // A body of few large particles would have holes if they fell at random.
  share = evenly(birth.turn);
  #endif
  #ifdef SHAPE_FRONT
  // It is thickest at the ground, where a gap would show the horizon.
  share.y = max(0.0, 1.1 * share.y - 0.1);
  // The wake and the small skirt that runs before the wall are low, and keep to the middle, where
  // the lens is.
  role = dice.x < 0.15 ? CORE : dice.x < 0.66 ? WALL : dice.x < 0.82 ? WAKE : SKIRT;
  if (role == CORE) share.y *= 0.75;
  if (role == WAKE) share = vec3(0.5 + 0.4 * (share.x - 0.5), 0.45 * share.y, 0.5 + 0.5 * share.z);
  if (role == SKIRT)
    share = vec3(0.5 + (share.x - 0.5) * abs(2.0 * share.x - 1.0) * 0.7, 0.02 * share.y, share.z);
  #endif
  #ifdef SHAPE_POINTS
  int point = int(share.x * (birth.sites > 0.0 ? min(birth.sites, pointCount) : pointCount));
  vec3 offset = texelFetch(lifeMap, ivec2(point % LIFE_SAMPLES, 2 + point / LIFE_SAMPLES), 0).xyz;
  #else
  if (birth.sites > 0.0) {
    // A site does not depend on the emitter, so the smoke rises where the fire is.
    uint site = uint(share.x * birth.sites) + uint(siteSeed);
    share = evenly(site);
    share.y *= share.y;
    vigour = 0.7 + 0.55 * skyUnit(skyHash(site));
  }
  vec3 own = inShape(share, birth.extent);
  vec3 offset = vec3(
    -bearing.y * own.x - bearing.x * own.z,
    own.y,
    bearing.x * own.x - bearing.y * own.z
  );
  #endif
  return Spawn(offset + siteRadius * inBall(dice.wyz), share, vigour, role);
}
