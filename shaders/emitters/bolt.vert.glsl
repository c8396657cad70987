// A bolt: one jagged channel from the cloud to the ground, and branches that leave it and die out.
#include "./quad.glsl"
#include "../lib/air.glsl"
#include "../lib/hash.glsl"

// The cloud's base over the place that is struck.
uniform vec3 cloud;
// Its brightness, its age, and what decides its shape.
uniform vec4 strike;

const float WIDTH_M = 1.6;
const float REACH_SIGMAS = 12.0;

varying float vAcross;
varying vec3 vGlow;

vec3 diceAt(int channel, int octave, int knot) {
  uint bits = skyHash(uint(strike.z) + skyHash(uint(channel * 8192 + octave * 512 + knot)));
  return vec3((uvec3(bits) >> uvec3(0, 10, 20)) & 1023u) / 1023.0;
}

// A fractal of straight pieces, which is 0 where `along` is.
vec3 jagAt(int channel, float along) {
  vec3 sum = vec3(0.0);
  float knots = 3.0;
  float reach = 0.2;
  for (int octave = 0; octave < 6; octave++, knots *= 2.0, reach *= 0.56) {
    int knot = int(along * knots);
    sum +=
      reach *
      (mix(
        diceAt(channel, octave, knot),
        diceAt(channel, octave, knot + 1),
        along * knots - float(knot)
      ) -
        diceAt(channel, octave, 0));
  }
  return sum * vec3(1.0, 0.2, 1.0);
}

vec3 trunkAt(float along) {
  return cloud + cloud.y * (vec3(0.0, 0.08 - 1.14 * along, 0.0) + jagAt(0, along));
}

void main() {
  int quad = gl_VertexID / 6;
  int channel = quad / SEGMENTS;
  vec2 corner = quadCorner();
  float along = (float(quad % SEGMENTS) + 0.5 + 0.5 * corner.x) / float(SEGMENTS);
  vec3 dice = diceAt(channel, 7, 0);
  vec3 heading = vec3(0.0, -1.0, 0.0);
  vec3 place = trunkAt(channel == 0 ? along : 0.08 + 0.6 * dice.x);
  float strength = 1.0;
  if (channel > 0) {
    heading = normalize(vec3(cos(PI2 * dice.y), -1.0, sin(PI2 * dice.y)));
    place +=
      cloud.y * (0.12 + 0.4 * dice.z * dice.z) * (heading * along + 1.3 * jagAt(channel, along));
    // Only the first stroke lights the branches.
    strength = (0.03 + 0.16 * dice.z * dice.z) * (1.0 - along) * exp(-6.0 * strike.y);
  }
  vec4 clip = projectionMatrix * modelViewMatrix * vec4(place, 1.0);
  vec2 halfView = 0.5 * vec2(skyViewWidth, skyViewHeight);
  float sigma = 0.5 * WIDTH_M * abs(clipsAMetre(clip)) * halfView.y;
  float drawn = min(sqrt(sigma * sigma + 0.4), 8.0);
  vec2 onScreen = normalize((mat3(modelViewMatrix) * heading).xy + 1e-6);
  vAcross = corner.y * REACH_SIGMAS;
  float inCloud = smoothstep(0.88, 1.06, place.y / cloud.y);
  vGlow =
    vec3(0.72, 0.78, 1.0) *
    90.0 *
    strike.x *
    strength *
    min(sigma / drawn, 1.0) *
    (1.0 - inCloud) *
    step(0.0, place.y) *
    skyAirAt(place - skyEye).kept;
  placeVertex(
    clip + vec4(vec2(-onScreen.y, onScreen.x) * vAcross * drawn / halfView * clip.w, 0.0, 0.0)
  );
}
