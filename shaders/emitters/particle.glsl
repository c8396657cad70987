// One particle as it is now, worked out from its birth alone.
#include "./emitter.glsl"
#include "./random.glsl"
#include "./birth.glsl"
#include "./spawn.glsl"
#include "./motion.glsl"
#include "./band.glsl"

struct Particle {
  uint seed;
  // In sky space.
  vec3 position;
  // Where it was `stretch` seconds ago.
  vec3 tail;
  // Its age, until it lands.
  float flightTime;
  bool hasLanded;
  // From 0 at birth to 1 at death.
  float lifeShare;
  // From 0 to 1: how far it has faded in, and not yet out.
  float fade;
  float size;
  float opacity;
  vec3 color;
  vec3 glow;
  // Which side of its cloud it is on. It is about 1 long at the outside.
  vec3 cloudNormal;
  // 1 on the outline of its cloud, where light from behind shines through.
  float rim;
};

#include "./front.glsl"

vec4 sampleOverLife(highp sampler2D lifeMap, int row, float lifeShare) {
  float column = min(lifeShare, 0.9999) * float(LIFE_SAMPLES - 1);
  vec4 before = texelFetch(lifeMap, ivec2(column, row), 0);
  vec4 after = texelFetch(lifeMap, ivec2(int(column) + 1, row), 0);
  return mix(before, after, fract(column));
}

float rampUp(float width, float x) {
  if (width <= 0.0) return 1.0;
  return smoothstep(0.0, width, x);
}

// Twinkling also sets one particle apart from the next: most are dim and a few bright, about the
// same mean. It takes three random numbers.
float twinkling(float amount, float age, vec3 random) {
  const vec2 FLICKER_RAD_PER_S = vec2(7.0, 21.0);
  const float SWELL_RAD_PER_S = 4.3;
  const vec2 PHASE_SPREAD = vec2(40.0, 50.0);
  float brightness = mix(1.0, 4.0 * random.z * random.z * random.z, amount);
  float flicker = sin(
    age * mix(FLICKER_RAD_PER_S.x, FLICKER_RAD_PER_S.y, random.x) + PHASE_SPREAD.x * random.y
  );
  float swell = sin(age * SWELL_RAD_PER_S + PHASE_SPREAD.y * random.z);
  return brightness * (1.0 + amount * flicker * swell);
}

// `scatter` is a point in the unit ball.
Trajectory launch(Emitter emitter, KeyedValues keyed, Spawn spawn, vec3 scatter, float random) {
  const vec2 BUOYANCY_RANGE = vec2(0.7, 1.3);
  // Puffs and flames must move together to read as one body.
  #ifdef IS_SOFT
  const float EDDY_SHIFT_RAD = 0.8;
  #else
  const float EDDY_SHIFT_RAD = 3.0;
  #endif
  vec3 outward = spawn.offset * inversesqrt(dot(spawn.offset, spawn.offset) + 1e-12);
  vec3 velocity = keyed.velocity * spawn.vigour + keyed.spread * scatter + keyed.outward * outward;
  float buoyancy =
    emitter.buoyancy * spawn.vigour * mix(BUOYANCY_RANGE.x, BUOYANCY_RANGE.y, random);
  return Trajectory(
    keyed.position + spawn.offset,
    velocity,
    buoyancy - emitter.gravity,
    emitter.drag,
    emitter.windShare,
    vec3(0.0),
    EDDY_SHIFT_RAD * scatter.zxy
  );
}

// Sets a particle's position and tail, and whether it has landed. `liftM` raises its whole path.
void fly(
  Emitter emitter,
  Clock clock,
  highp sampler2D birthTable,
  Birth birth,
  Trajectory path,
  float age,
  float liftM,
  inout Particle particle
) {
  // Turbulence dies out below this many times its own size, so that nothing dips into the ground.
  const float CALM_LAYER = 1.2;
  float flightTime = age;
  vec2 windTravel = clock.windTravel - birth.keyed.windTravel;
  particle.hasLanded = false;
  #ifdef GROUND_SETTLE
  particle.hasLanded = heightAt(path, age) + liftM < 0.0;
  if (particle.hasLanded) {
    flightTime = landingAge(path, age, -liftM);
    windTravel =
      windTravelAt(birthTable, clock.sliceCount, birth.time + flightTime) - birth.keyed.windTravel;
  }
  #endif
  float restTime = age - flightTime;
  vec3 position = positionAt(path, flightTime, windTravel);
  vec3 turbulence = turbulenceAt(emitter, clock, path, position, flightTime, restTime);

  vec3 toTail = vec3(0.0);
  #if defined(TYPE_SPARK) || defined(TYPE_STREAK)
  float trailTime = clamp(emitter.stretch - restTime, 0.0, flightTime);
  vec3 tail = positionAt(path, flightTime - trailTime, windTravel - clock.windVelocity * trailTime);
  tail += turbulenceAt(emitter, clock, path, tail, flightTime - trailTime, restTime + trailTime);
  toTail = tail - (position + turbulence);
  #endif

  position.y += liftM;
  #ifdef GROUND_SETTLE
  position.y = max(position.y, 0.0);
  turbulence.y *= position.y / (position.y + CALM_LAYER * emitter.turbulence + 1e-6);
  #endif
  particle.position = position + turbulence;
  particle.tail = particle.position + toTail;
  particle.flightTime = flightTime;
}

// `index` counts the particles that may be alive, oldest first. False for one that cannot be seen.
bool findParticle(
  Emitter emitter,
  Clock clock,
  highp sampler2D birthTable,
  highp sampler2D lifeMap,
  vec3 eye,
  int index,
  out Particle particle
) {
  // A cloud's outline thins as it ages.
  const float RIM_AT_BIRTH = 0.4;
  Birth birth = findBirth(
    birthTable,
    clock.sliceCount,
    clock.firstOrdinal + float(index),
    emitter.scale
  );
  KeyedValues keyed = birth.keyed;
  vec4 traits = random4(birth.seed, FOR_TRAITS);
  float age = max(clock.now - birth.time, 0.0);
  float lifeShare = age / mix(emitter.shortestLife, emitter.longestLife, traits.x);
  if (lifeShare >= 1.0) return false;

  Spawn spawn = findSpawn(emitter, lifeMap, birth);
  vec4 random = random4(birth.seed, FOR_LAUNCH);
  vec3 scatter = pointInBall(random.xyz);
  Trajectory path = launch(emitter, keyed, spawn, scatter, random.w);
  particle.seed = birth.seed;
  particle.lifeShare = lifeShare;
  particle.fade = rampUp(emitter.fadeIn, lifeShare) * rampUp(emitter.fadeOut, 1.0 - lifeShare);
  particle.size =
    keyed.size * spawn.vigour * (1.0 - emitter.sizeSpread * traits.y * (2.0 - traits.y));
  particle.opacity = keyed.opacity;
  particle.cloudNormal = scatter;
  particle.rim = random.z * mix(RIM_AT_BIRTH, 1.0, lifeShare);
  #ifdef SHAPE_FRONT
  shapeFront(emitter, keyed, spawn, traits.z, path, particle);
  #endif

  #ifdef SHAPE_BAND
  vec3 tileM = bandTileM(keyed.extent, traits.z);
  float liftM = wrapHeight(heightAt(path, age), keyed.position.y, tileM.y, eye.y, particle.fade);
  fly(emitter, clock, birthTable, birth, path, age, liftM, particle);
  vec2 wrapped = wrapLevel(particle.position.xz, tileM.xz, eye.xz, particle.fade);
  particle.tail.xz = wrapped + (particle.tail.xz - particle.position.xz);
  particle.position.xz = wrapped;
  #else
  fly(emitter, clock, birthTable, birth, path, age, 0.0, particle);
  #endif

  vec4 colorAndOpacity = sampleOverLife(lifeMap, COLOR_ROW, lifeShare);
  vec4 glowAndSize = sampleOverLife(lifeMap, GLOW_ROW, lifeShare);
  particle.color = keyed.color * colorAndOpacity.rgb;
  particle.opacity = min(particle.opacity * colorAndOpacity.a, 1.0);
  particle.glow =
    keyed.glow * twinkling(emitter.twinkle, age, vec3(random.w, traits.xw)) * glowAndSize.rgb;
  particle.size *= glowAndSize.a;
  return particle.fade > 0.0 && particle.size > 0.0;
}
