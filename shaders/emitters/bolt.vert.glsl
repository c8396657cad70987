// A bolt: one jagged channel from the cloud to the ground, and branches that leave it and die out.
// Each is SEGMENTS quads. Lengths are in heights of the cloud's base, unless they say otherwise.
#include "../lib/aerial-perspective.glsl"
#include "../lib/hash.glsl"
#include "./bolt-varyings.glsl"
#include "./quad.glsl"

struct Strike {
  // The cloud's base over the place that is struck.
  vec3 top;
  float brightness;
  float age;
  int seed;
};

struct BoltPoint {
  vec3 position;
  vec3 heading;
  float brightness;
};

uniform Strike strike;

const float WIDTH_M = 1.6;
const vec3 RADIANCE = 90.0 * vec3(0.72, 0.78, 1.0);
// In pixels: the variance that keeps a far bolt from breaking up, and the widest sigma.
const float MIN_VARIANCE = 0.4;
const float MAX_SIGMA_PX = 8.0;
const vec2 FADE_INTO_CLOUD = vec2(0.88, 1.06);
const int OCTAVES = 6;

vec3 random3(int seed, int channel, int octave, int knot) {
  const ivec3 STRIDES = ivec3(8192, 512, 1);
  ivec3 index = ivec3(channel, octave, knot) * STRIDES;
  uint bits = skyHash(uint(seed) + skyHash(uint(index.x + index.y + index.z)));
  return vec3((uvec3(bits) >> uvec3(0, 10, 20)) & 1023u) / 1023.0;
}

// A fractal of straight pieces, which is 0 where `along` is.
vec3 jaggedOffset(int seed, int channel, float along) {
  const float FIRST_KNOTS = 3.0;
  const float FIRST_AMPLITUDE = 0.2;
  const float PERSISTENCE = 0.56;
  const vec3 MOSTLY_LEVEL = vec3(1.0, 0.2, 1.0);
  vec3 sum = vec3(0.0);
  float knots = FIRST_KNOTS;
  float amplitude = FIRST_AMPLITUDE;
  for (int octave = 0; octave < OCTAVES; octave++) {
    int knot = int(along * knots);
    vec3 before = random3(seed, channel, octave, knot);
    vec3 after = random3(seed, channel, octave, knot + 1);
    sum +=
      amplitude *
      (mix(before, after, along * knots - float(knot)) - random3(seed, channel, octave, 0));
    knots *= 2.0;
    amplitude *= PERSISTENCE;
  }
  return sum * MOSTLY_LEVEL;
}

// It starts a little inside the cloud, and ends a little under the ground.
vec3 pointOnTrunk(Strike bolt, float along) {
  const vec2 ENDS = vec2(0.08, -1.06);
  vec3 straight = vec3(0.0, mix(ENDS.x, ENDS.y, along), 0.0);
  return bolt.top + bolt.top.y * (straight + jaggedOffset(bolt.seed, 0, along));
}

// Channel 0 is the trunk.
BoltPoint pointOnChannel(Strike bolt, int channel, float along) {
  // Ranges over the branches: where on the trunk they fork, their lengths and their brightness.
  const vec2 FORKS = vec2(0.08, 0.68);
  const vec2 LENGTHS = vec2(0.12, 0.52);
  const vec2 BRIGHTNESSES = vec2(0.03, 0.19);
  const float JAGGEDNESS = 1.3;
  // Only the first stroke lights the branches.
  const float DECAY_PER_S = 6.0;
  if (channel == 0) return BoltPoint(pointOnTrunk(bolt, along), vec3(0.0, -1.0, 0.0), 1.0);

  vec3 random = random3(bolt.seed, channel, OCTAVES + 1, 0);
  float size = random.z * random.z;
  vec3 fork = pointOnTrunk(bolt, mix(FORKS.x, FORKS.y, random.x));
  vec3 heading = normalize(vec3(cos(SKY_TWO_PI * random.y), -1.0, sin(SKY_TWO_PI * random.y)));
  vec3 shape = heading * along + JAGGEDNESS * jaggedOffset(bolt.seed, channel, along);
  float brightness =
    mix(BRIGHTNESSES.x, BRIGHTNESSES.y, size) * (1.0 - along) * exp(-DECAY_PER_S * bolt.age);
  return BoltPoint(
    fork + bolt.top.y * mix(LENGTHS.x, LENGTHS.y, size) * shape,
    heading,
    brightness
  );
}

void main() {
  SkyFrame frame = skyReadFrame();
  int quad = gl_VertexID / QUAD_VERTICES;
  vec2 corner = quadCorner(gl_VertexID);
  float along = (float(quad % SEGMENTS) + 0.5 + 0.5 * corner.x) / float(SEGMENTS);
  BoltPoint point = pointOnChannel(strike, quad / SEGMENTS, along);

  vec4 clip = projectionMatrix * modelViewMatrix * vec4(point.position, 1.0);
  vec2 halfViewport = 0.5 * frame.camera.viewportSize;
  float sigmaPx =
    0.5 * WIDTH_M * abs(clipPerMetre(projectionMatrix, modelViewMatrix, clip)) * halfViewport.y;
  float drawnSigmaPx = min(sqrt(sigmaPx * sigmaPx + MIN_VARIANCE), MAX_SIGMA_PX);
  vec2 onScreen = normalize((mat3(modelViewMatrix) * point.heading).xy + 1e-6);
  vAcross = corner.y * REACH_SIGMAS;
  vec2 sidewaysPx = vec2(-onScreen.y, onScreen.x) * vAcross * drawnSigmaPx;
  writePosition(clip + vec4(sidewaysPx / halfViewport * clip.w, 0.0, 0.0));

  float inCloud = smoothstep(FADE_INTO_CLOUD.x, FADE_INTO_CLOUD.y, point.position.y / strike.top.y);
  float visibility =
    min(sigmaPx / drawnSigmaPx, 1.0) * (1.0 - inCloud) * step(0.0, point.position.y);
  vec3 transmittance = skyAerialPerspective(
    frame,
    skyViewLut,
    point.position - frame.camera.eye,
    1.0
  ).transmittance;
  vGlow = RADIANCE * strike.brightness * point.brightness * visibility * transmittance;
}
