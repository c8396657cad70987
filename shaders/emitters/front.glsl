// Turns a particle of a `front` emitter into a part of a rolling wall of dust.

// Its face swells into lobes and shelves, which shade it on a larger scale than one puff can.
// `onFace` is across and up it, in heights of the wall.
vec3 frontNormal(vec3 bearing, vec2 onFace) {
  // Each is a frequency, and then the depth and the frequency of the wave that bends it.
  const vec3 LOBES = vec3(6.5, 1.7, 2.3);
  const vec3 SHELVES = vec3(9.0, 2.2, 3.7);
  const float LOBE_TWIST = 3.0;
  const float SIDEWAYS = 0.6;
  const float FORWARDS = 0.3;
  // From the height on the face, the shelves and the lobes.
  const vec3 UPWARDS = vec3(1.7, 0.3, 0.2);
  float lobe = LOBES.x * onFace.x + LOBES.y * sin(LOBES.z * onFace.x + LOBE_TWIST * onFace.y);
  float shelf = SHELVES.x * onFace.y + SHELVES.y * sin(SHELVES.z * onFace.x);
  float up = dot(UPWARDS, vec3(onFace.y - 0.5, sin(shelf), cos(lobe)));
  vec3 across = vec3(-bearing.z, 0.0, bearing.x);
  return across * SIDEWAYS * sin(lobe) - FORWARDS * bearing + vec3(0.0, up, 0.0);
}

// The further ahead, the smaller and thinner, so that the wall meets the ground with no line.
void shapeSkirt(
  vec3 bearing,
  float depthM,
  float random,
  inout Trajectory path,
  inout Particle particle
) {
  // In depths of the front: what it gains over its life, and its head start.
  const vec2 LEAD = vec2(1.6, 0.4);
  const vec2 SIZE = vec2(0.27, 0.15);
  const float THINNING = 3.0;
  const float UPTURN = 0.45;
  float ahead = random * sqrt(particle.lifeShare);
  path.start -= bearing * depthM * (LEAD.x * ahead + LEAD.y * random);
  particle.size *= mix(SIZE.x, SIZE.y, ahead);
  particle.opacity *= exp(-THINNING * ahead);
  particle.cloudNormal.y += UPTURN;
}

void shapeFront(
  Emitter emitter,
  KeyedValues keyed,
  Spawn spawn,
  float random,
  inout Trajectory path,
  inout Particle particle
) {
  // The wake falls behind, and so fills the air after the front has passed.
  const vec2 WAKE_SPEEDS = vec2(0.1, 0.8);
  // A few large puffs close the holes that a low rate would leave. They swell early in life.
  const vec2 CORE_SIZES = vec2(0.9, 1.7);
  const float CORE_SWELLING = 3.0;
  // A puff's middle lies this share of its size behind the face.
  const float SETBACK = 0.3;
  // Each puff rolls up the face in this share of its life, so the wall grows from its foot.
  const float RISE_TIME = 0.45;
  const float RIM_HEIGHT = 0.75;
  // At the foot, and at the top.
  const vec2 UPDRAUGHT = vec2(0.1, 1.3);
  const vec2 SIZE_BY_HEIGHT = vec2(1.15, 0.9);

  float risen = sin(SKY_HALF_PI * min(particle.lifeShare / RISE_TIME, 1.0));
  vec2 onFace = vec2(
    (spawn.uvw.x - 0.5) * keyed.extent.x / max(keyed.extent.y, 1e-3),
    spawn.uvw.y * risen
  );
  particle.cloudNormal = frontNormal(emitter.bearing, onFace);
  particle.rim = smoothstep(RIM_HEIGHT, 1.0, onFace.y);

  path.frontVelocity = -emitter.bearing * emitter.frontSpeed;
  if (spawn.frontPart == WAKE) path.frontVelocity *= mix(WAKE_SPEEDS.x, WAKE_SPEEDS.y, random);
  if (spawn.frontPart == CORE) {
    particle.size =
      keyed.size * mix(CORE_SIZES.x, CORE_SIZES.y, min(CORE_SWELLING * particle.lifeShare, 1.0));
  }
  if (spawn.frontPart == SKIRT)
    shapeSkirt(emitter.bearing, keyed.extent.z, spawn.uvw.z, path, particle);
  path.start += emitter.bearing * SETBACK * particle.size;
  path.start.y -= spawn.offset.y * (1.0 - risen);
  path.velocity.y *= mix(UPDRAUGHT.x, UPDRAUGHT.y, spawn.uvw.y);
  particle.size *= mix(SIZE_BY_HEIGHT.x, SIZE_BY_HEIGHT.y, onFace.y);
}
