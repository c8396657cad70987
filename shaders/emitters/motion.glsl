// Where a particle is at any age, in closed form.

struct Trajectory {
  vec3 start;
  vec3 velocity;
  // Upward acceleration.
  float lift;
  float drag;
  float windShare;
  // A velocity that drag does not touch: a front's.
  vec3 frontVelocity;
  // Radians by which it is out of step with its neighbours in an eddy.
  vec3 eddyShift;
};

// Under linear drag, the metres covered for each metre a second at birth, and for each metre a
// second squared.
vec2 dragIntegrals(float drag, float age) {
  float x = drag * age;
  // For a small x the quotient loses its precision, and its Taylor series stands in.
  float series = 0.5 - x * (1.0 / 6.0 - x * (1.0 / 24.0 - x / 120.0));
  float second = x < 0.1 ? series : (x - 1.0 + exp(-x)) / (x * x);
  return age * vec2(1.0 - x * second, age * second);
}

float heightAt(Trajectory path, float age) {
  return path.start.y + dot(vec2(path.velocity.y, path.lift), dragIntegrals(path.drag, age));
}

// Without turbulence. `windTravel` is since the birth; the lag behind it is exact for a steady
// wind.
vec3 positionAt(Trajectory path, float age, vec2 windTravel) {
  vec2 integrals = dragIntegrals(path.drag, age);
  vec2 drift = path.windShare * windTravel * path.drag * integrals.y / max(age, 1e-6);
  vec3 pushed = vec3(drift.x, path.lift * integrals.y, drift.y);
  return path.start + path.velocity * integrals.x + path.frontVelocity * age + pushed;
}

// Two octaves of waves that each run across their own axis, so that the flow neither bunches nor
// thins. It is the displacement of `secondsAgo`.
vec3 turbulenceAt(
  Emitter emitter,
  Clock clock,
  Trajectory path,
  vec3 position,
  float age,
  float secondsAgo
) {
  const vec3 EDDY_SPEEDS = vec3(EDDY_SPEED_X, EDDY_SPEED_Y, EDDY_SPEED_Z);
  const vec2 BROAD_WAVE = vec2(0.83, 0.56);
  const vec2 FINE_WAVE = vec2(1.9, -1.3);
  const float WARP = 1.2;
  const vec2 AMPLITUDES = vec2(0.8, 0.35);
  // A particle starts from its source, and takes up the eddies at least this fast.
  const float MIN_ONSET_PER_S = 0.3;
  vec3 p = (position - path.frontVelocity * age) * emitter.eddyRadPerM;
  vec3 phases = clock.eddyPhases - emitter.eddyRadPerS * EDDY_SPEEDS * secondsAgo + path.eddyShift;
  vec3 broad = sin(BROAD_WAVE.x * p.yzx + BROAD_WAVE.y * p.zxy + phases);
  vec3 fine = sin(FINE_WAVE.x * p.zxy + FINE_WAVE.y * p.yzx + WARP * broad.yzx - 2.0 * phases.zxy);
  float onset = 1.0 - exp(-age * max(emitter.eddyRadPerS, MIN_ONSET_PER_S));
  return emitter.turbulence * onset * (AMPLITUDES.x * broad + AMPLITUDES.y * fine);
}

// The age at which a particle that is now below `groundM` came down to it.
float landingAge(Trajectory path, float age, float groundM) {
  const int BISECTIONS = 8;
  float early = 0.0;
  float late = age;
  for (int i = 0; i < BISECTIONS; i++) {
    float middle = 0.5 * (early + late);
    if (heightAt(path, middle) > groundM) early = middle;
    else late = middle;
  }
  float aboveM = heightAt(path, early) - groundM;
  float fallM = aboveM + groundM - heightAt(path, late);
  return mix(early, late, clamp(aboveM / max(fallM, 1e-9), 0.0, 1.0));
}
