// Where a particle is at any age, in closed form.
uniform float gravity;
uniform float buoyancy;
uniform float drag;
uniform float windShare;
// How far the wind has blown by now in X and Z, and its velocity.
uniform vec4 wind;
// Metres of turbulence, its radians a metre, and its radians a second.
uniform vec3 eddies;
uniform vec3 eddyAngles;

const vec3 EDDY_PACES = vec3(1.0, 1.31, 0.77);

struct Flight {
  vec3 start;
  vec3 velocity;
  // Upward acceleration.
  float lift;
  // A velocity that drag does not touch: a front's.
  vec3 carried;
  // Radians by which it is out of step with its neighbours in an eddy.
  vec3 stray;
};

// Under linear drag, the metres covered for each metre a second at birth, and for each metre a
// second squared.
vec2 coasted(float age) {
  float x = drag * age;
  float second =
    x < 0.1
      ? 0.5 - x * (1.0 / 6.0 - x * (1.0 / 24.0 - x / 120.0))
      : (x - 1.0 + exp(-x)) / (x * x);
  return age * vec2(1.0 - x * second, age * second);
}

float heightAt(Flight flight, float age) {
  return flight.start.y + dot(vec2(flight.velocity.y, flight.lift), coasted(age));
}

// `blown` is the wind's travel since the birth. The lag behind it is exact for a steady wind.
vec3 calmPlaceAt(Flight flight, float age, vec2 blown) {
  vec2 reach = coasted(age);
  vec2 drift = windShare * blown * drag * reach.y / max(age, 1e-6);
  return flight.start +
  flight.velocity * reach.x +
  flight.carried * age +
  vec3(drift.x, flight.lift * reach.y, drift.y);
}

// Two octaves of waves that each run across their own axis, so that the flow neither bunches nor
// thins.
vec3 eddyAt(Flight flight, vec3 place, float age, float ago) {
  vec3 at = (place - flight.carried * age) * eddies.y;
  vec3 angles = eddyAngles - eddies.z * EDDY_PACES * ago + flight.stray;
  vec3 broad = sin(0.83 * at.yzx + 0.56 * at.zxy + angles);
  vec3 fine = sin(1.9 * at.zxy - 1.3 * at.yzx + 1.2 * broad.yzx - 2.0 * angles.zxy);
  return eddies.x * (1.0 - exp(-age * max(eddies.z, 0.3))) * (0.8 * broad + 0.35 * fine);
}

// The age at which a particle that is now below `ground` came down to it.
float landingAge(Flight flight, float age, float ground) {
  vec2 span = vec2(0.0, age);
  for (int i = 0; i < 8; i++) {
    float middle = 0.5 * (span.x + span.y);
    span = heightAt(flight, middle) > ground ? vec2(middle, span.y) : vec2(span.x, middle);
  }
  float above = heightAt(flight, span.x) - ground;
  return mix(
    span.x,
    span.y,
    clamp(above / max(above + ground - heightAt(flight, span.y), 1e-9), 0.0, 1.0)
  );
}
