#include "../lib/frame.glsl"
#include "./spawn.glsl"
#include "./motion.glsl"

uniform vec2 lives;
uniform vec2 fades;
uniform float frontSpeed;
uniform float sizeSpread;
uniform float stretch;
uniform float twinkle;

#if defined(LOOK_PUFF) || defined(LOOK_FLAME)
const float STRAY = 0.8;
#else
const float STRAY = 3.0;
#endif

// One particle as it is now. Places are in sky space.
struct Particle {
  uint bits;
  vec3 place;
  // Where it was `stretch` seconds ago.
  vec3 tail;
  // Seconds in the air: its age, until it lands.
  float flown;
  bool hasLanded;
  // From 0 at birth to 1 at death.
  float spent;
  // From 0 to 1: how far it has faded in, and not yet out.
  float presence;
  float size;
  float opacity;
  vec3 color;
  vec3 glow;
  // Which side of its cloud it is on, about 1 long at the outside.
  vec3 side;
  // 1 on the outline of its cloud, where light from behind shines through.
  float exposed;
};

vec4 overLife(int row, float spent) {
  float along = min(spent, 0.9999) * float(LIFE_SAMPLES - 1);
  return mix(
    texelFetch(lifeMap, ivec2(along, row), 0),
    texelFetch(lifeMap, ivec2(int(along) + 1, row), 0),
    fract(along)
  );
}

float rampUp(float width, float x) {
  return width > 0.0
    ? smoothstep(0.0, width, x)
    : 1.0;
}

// False for a particle that has died.
bool findParticle(int nth, out Particle particle) {
  Birth birth = birthOf(nth);
  vec4 traits = diceOf(birth.bits, 2u);
  float age = max(clock.x - birth.time, 0.0);
  float spent = age / mix(lives.x, lives.y, traits.x);
  if (spent >= 1.0) return false;

  Spawn spawn = spawnOf(birth);
  vec4 dice = diceOf(birth.bits, 3u);
  vec3 side = inBall(dice.xyz);
  float exposed = dice.z * (0.4 + 0.6 * spent);
  vec3 launch =
    birth.velocity * spawn.vigour +
    birth.spread * side +
    birth.outward * spawn.offset * inversesqrt(dot(spawn.offset, spawn.offset) + 1e-12);
  Flight flight = Flight(
    birth.position + spawn.offset,
    launch,
    buoyancy * spawn.vigour * (0.7 + 0.6 * dice.w) - gravity,
    vec3(0.0),
    STRAY * side.zxy
  );
  float presence = rampUp(fades.x, spent) * rampUp(fades.y, 1.0 - spent);
  float size = birth.size * spawn.vigour * (1.0 - sizeSpread * traits.y * (2.0 - traits.y));
  #ifdef SHAPE_FRONT
  // The wake falls behind, and so fills the air after the front has passed.
  flight.carried =
    vec3(-bearing.x, 0.0, -bearing.y) *
    frontSpeed *
    (spawn.role == WAKE
      ? 0.1 + 0.7 * traits.z
      : 1.0);
  // A few large puffs close the holes that a low rate would leave.
  if (spawn.role == CORE) size = birth.size * (0.9 + 0.8 * min(3.0 * spent, 1.0));
  if (spawn.role == SKIRT) {
    // The further ahead, the smaller and thinner, so that the wall meets the ground with no line.
    float ahead = spawn.share.z * sqrt(spent);
    flight.start -=
      vec3(bearing.x, 0.0, bearing.y) * birth.extent.z * (1.6 * ahead + 0.4 * spawn.share.z);
    size *= 0.27 - 0.12 * ahead;
    birth.opacity *= exp(-3.0 * ahead);
  }
  flight.start += vec3(bearing.x, 0.0, bearing.y) * 0.3 * size;
  // Each puff rolls up the face from the ground, so the wall grows from its foot and the youngest
  // are its nose.
  float risen = sin(0.25 * TURN * min(spent / 0.45, 1.0));
  flight.start.y -= spawn.offset.y * (1.0 - risen);
  // Its face swells into lobes, which shade it on a larger scale than one puff can.
  vec2 face = vec2(
    (spawn.share.x - 0.5) * birth.extent.x / max(birth.extent.y, 1e-3),
    spawn.share.y * risen
  );
  float lobe = 6.5 * face.x + 1.7 * sin(2.3 * face.x + 3.0 * face.y);
  float shelf = 9.0 * face.y + 2.2 * sin(3.7 * face.x);
  side =
    vec3(-bearing.y, 0.0, bearing.x) * 0.6 * sin(lobe) +
    vec3(
      -0.3 * bearing.x,
      1.7 * face.y - 0.85 + 0.3 * sin(shelf) + 0.2 * cos(lobe),
      -0.3 * bearing.y
    );
  exposed = smoothstep(0.75, 1.0, face.y);
  flight.velocity.y *= 0.1 + 1.2 * spawn.share.y;
  size *= 1.15 - 0.25 * face.y;
  if (spawn.role == SKIRT) side.y += 0.45;
  #endif

  // A band is tiled over the world, and the copy nearest the eye is drawn. Some of it is in smaller
  // tiles, which fill the foreground.
  float lifted = 0.0;
  #ifdef SHAPE_BAND
  #if defined(LOOK_PUFF) || defined(LOOK_FLAME)
  vec3 tile = max(birth.extent, 1e-3);
  #else
  vec3 tile = max(birth.extent, 1e-3) * (traits.z < 0.6 ? 1.0 : traits.z < 0.9 ? 0.4 : 0.16);
  #endif
  float bottom = max(birth.position.y - 0.15 * tile.y, skyEye.y - 0.5 * tile.y);
  float up = (heightAt(flight, age) - bottom) / tile.y;
  lifted = -floor(up) * tile.y;
  presence *= smoothstep(0.0, 0.08, fract(up)) * smoothstep(0.0, 0.15, 1.0 - fract(up));
  #endif

  float flown = age;
  vec2 blown = wind.xy - birth.blown;
  bool hasLanded = false;
  #ifdef GROUND_SETTLE
  hasLanded = heightAt(flight, age) + lifted < 0.0;
  if (hasLanded) {
    flown = landingAge(flight, age, -lifted);
    blown = blownBy(birth.time + flown) - birth.blown;
  }
  #endif
  vec3 place = calmPlaceAt(flight, flown, blown);
  vec3 eddy = eddyAt(flight, place, flown, age - flown);
  vec3 tail = place + eddy;
  #if defined(LOOK_SPARK) || defined(LOOK_STREAK)
  float ago = clamp(stretch - (age - flown), 0.0, flown);
  tail = calmPlaceAt(flight, flown - ago, blown - wind.zw * ago);
  tail += eddyAt(flight, tail, flown - ago, age - flown + ago);
  #endif
  tail -= place + eddy;
  place.y += lifted;
  #ifdef GROUND_SETTLE
  place.y = max(place.y, 0.0);
  eddy.y *= place.y / (place.y + 1.2 * eddies.x + 1e-6);
  #endif
  place += eddy;
  #ifdef SHAPE_BAND
  vec2 fromEye = (place.xz - skyEye.xz) / tile.xz;
  place.xz -= floor(fromEye + 0.5) * tile.xz;
  presence *= 1.0 - smoothstep(0.33, 0.5, length(fromEye - floor(fromEye + 0.5)));
  #endif

  vec4 paint = overLife(0, spent);
  vec4 shine = overLife(1, spent);
  // Twinkling also sets one particle apart from the next: most are dim and a few bright, about the
  // same mean.
  float waver =
    mix(1.0, 4.0 * traits.w * traits.w * traits.w, twinkle) *
    (1.0 +
      twinkle *
        sin(age * (7.0 + 14.0 * dice.w) + 40.0 * traits.x) *
        sin(age * 4.3 + 50.0 * traits.w));
  particle = Particle(
    birth.bits,
    place,
    place + tail,
    flown,
    hasLanded,
    spent,
    presence,
    size * shine.w,
    min(birth.opacity * paint.w, 1.0),
    birth.color * paint.rgb,
    birth.glow * waver * shine.rgb,
    side,
    exposed
  );
  return presence > 0.0 && particle.size > 0.0;
}
