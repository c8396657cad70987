// Where in its emitter's shape a particle is born.

// The parts of a dust front: its face, what trails behind it, the low fringe that runs before it,
// and a few large puffs inside.
const int WALL = 0;
const int WAKE = 1;
const int SKIRT = 2;
const int CORE = 3;

struct Spawn {
  // From the emitter's position.
  vec3 offset;
  // Where in the shape it is, from 0 to 1 each way.
  vec3 uvw;
  // How strong its site is: about 1.
  float vigour;
  int frontPart;
};

// A gust front has towers along its top and sinks at its ends. It leans back from a nose at the
// ground.
vec3 pointInFront(vec3 uvw, vec3 extent) {
  const float MEAN_HEIGHT = 0.76;
  const vec2 TOWER_HEIGHTS = vec2(0.16, 0.08);
  const vec2 TOWER_FREQUENCIES = vec2(2.3, 5.9);
  const vec2 TOWER_PHASES = vec2(1.0, 0.0);
  const float END_STEEPNESS = 12.0;
  // The share of its depth that is the lean.
  const float LEAN = 0.6;
  float acrossM = (uvw.x - 0.5) * extent.x;
  vec2 waves = sin(TOWER_FREQUENCIES * (acrossM / max(extent.y, 1e-3)) + TOWER_PHASES);
  float ends = sqrt(min(END_STEEPNESS * uvw.x * (1.0 - uvw.x), 1.0));
  float height = (MEAN_HEIGHT + dot(TOWER_HEIGHTS, waves)) * ends;
  return vec3(acrossM, uvw.y * height * extent.y, -extent.z * mix(uvw.z, uvw.y * uvw.y, LEAN));
}

// In the shape's own frame: X across, Y up from its base, and Z away from its bearing.
vec3 pointInShape(vec3 uvw, vec3 extent) {
  vec2 onCircle = vec2(cos(SKY_TWO_PI * uvw.x), sin(SKY_TWO_PI * uvw.x));
  #if defined(SHAPE_LINE)
  return vec3((uvw.x - 0.5) * extent.x, 0.0, 0.0);
  #elif defined(SHAPE_BOX) || defined(SHAPE_BAND)
  return (uvw - vec3(0.5, 0.0, 0.5)) * extent;
  #elif defined(SHAPE_DISC)
  return vec3(0.5 * sqrt(uvw.z) * onCircle, uvw.y).xzy * extent;
  #elif defined(SHAPE_DOME)
  return vec3(0.5 * sqrt(1.0 - uvw.y * uvw.y) * onCircle, uvw.y).xzy * extent;
  #elif defined(SHAPE_FRONT)
  return pointInFront(uvw, extent);
  #else
  return vec3(0.0);
  #endif
}

int chooseFrontPart(float random) {
  // Running totals of their shares.
  const vec3 CORE_WALL_WAKE = vec3(0.15, 0.66, 0.82);
  if (random < CORE_WALL_WAKE.x) return CORE;
  if (random < CORE_WALL_WAKE.y) return WALL;
  return random < CORE_WALL_WAKE.z
    ? WAKE
    : SKIRT;
}

// The wake and the skirt are low, and keep to the middle, where the camera is.
vec3 confineToFrontPart(vec3 uvw, int part) {
  // So many more are born on the ground, where a gap would show the horizon.
  const float GROUND_CROWDING = 0.1;
  const float CORE_HEIGHT = 0.75;
  const vec2 WAKE_SIZE = vec2(0.4, 0.45);
  const vec2 SKIRT_SIZE = vec2(0.7, 0.02);
  float across = uvw.x - 0.5;
  float up = max(0.0, (1.0 + GROUND_CROWDING) * uvw.y - GROUND_CROWDING);
  if (part == WAKE) return vec3(0.5 + WAKE_SIZE.x * across, WAKE_SIZE.y * up, 0.5 + 0.5 * uvw.z);
  if (part == SKIRT)
    return vec3(0.5 + across * abs(2.0 * across) * SKIRT_SIZE.x, SKIRT_SIZE.y * up, uvw.z);
  return vec3(uvw.x, part == CORE ? CORE_HEIGHT * up : up, uvw.z);
}

Spawn findSpawn(Emitter emitter, highp sampler2D lifeMap, Birth birth) {
  const vec2 VIGOUR_RANGE = vec2(0.7, 1.25);
  vec4 random = random4(birth.seed, FOR_SPAWN);
  float sites = birth.keyed.sites;
  Spawn spawn = Spawn(vec3(0.0), random.xyz, 1.0, WALL);
  #ifdef IS_SOFT
  // A body of few large particles would have holes if they fell at random.
  spawn.uvw = lowDiscrepancy(birth.serial);
  #endif
  #ifdef SHAPE_FRONT
  spawn.frontPart = chooseFrontPart(random.x);
  spawn.uvw = confineToFrontPart(spawn.uvw, spawn.frontPart);
  #endif

  #ifdef SHAPE_POINTS
  float pointsInUse = sites > 0.0 ? min(sites, emitter.pointCount) : emitter.pointCount;
  int point = int(spawn.uvw.x * pointsInUse);
  spawn.offset = texelFetch(
    lifeMap,
    ivec2(point % LIFE_SAMPLES, FIRST_POINT_ROW + point / LIFE_SAMPLES),
    0
  ).xyz;
  #else
  if (sites > 0.0) {
    // A site does not depend on the emitter, so the smoke rises where the fire is.
    uint site = uint(spawn.uvw.x * sites) + uint(emitter.siteSeed);
    spawn.uvw = lowDiscrepancy(site);
    spawn.uvw.y *= spawn.uvw.y;
    spawn.vigour = mix(VIGOUR_RANGE.x, VIGOUR_RANGE.y, skyUnitFloat(skyHash(site)));
  }
  vec3 inShape = pointInShape(spawn.uvw, birth.keyed.extent);
  vec3 across = vec3(-emitter.bearing.z, 0.0, emitter.bearing.x);
  spawn.offset = across * inShape.x + vec3(0.0, inShape.y, 0.0) - emitter.bearing * inShape.z;
  #endif
  spawn.offset += emitter.siteRadius * pointInBall(random.wyz);
  return spawn;
}
