// Sparks, streaks and flakes: small things, shaped in pixels so that none falls between two.
#include "./quad.glsl"
#include "./particle.glsl"
#include "./lighting.glsl"

uniform float spin;
uniform float tumble;

// A Gaussian this wide, in pixels, sums to the same to a thousandth wherever it falls on the grid.
const float LEAST_SIGMA = 0.62;
const float REACH_SIGMAS = 3.0;

// In sigmas from the head: along, which is below 0 towards the tail, and across.
varying vec2 vAt;
// The length in sigmas, how much of a flake's outline shows, and two numbers that shape it.
flat varying vec4 vShape;
flat varying vec4 vBody;
flat varying vec3 vGlow;

void main() {
  gl_Position = OFF_SCREEN;
  Particle particle;
  if (!findParticle(gl_VertexID / 6, particle)) return;
  if (particle.hasLanded) particle.place.y = particle.tail.y = 0.5 * particle.size;
  vec4 headView = modelViewMatrix * vec4(particle.place, 1.0);
  vec4 tailView = modelViewMatrix * vec4(particle.tail, 1.0);
  vec4 head = projectionMatrix * headView;
  vec4 tail = projectionMatrix * tailView;
  float nearest = min(metresAhead(headView.xyz), metresAhead(tailView.xyz));
  if (nearest <= 0.0) return;
  vec2 halfView = 0.5 * vec2(skyViewWidth, skyViewHeight);
  vec2 headAt = head.xy / head.w * halfView;
  vec2 tailAt = tail.xy / tail.w * halfView;
  // A Gaussian holds as much as a disc of four sigmas across.
  vec2 sigma = vec2(0.25 * particle.size * clipsAMetre(head) * halfView.y);
  vec2 margin = halfView + REACH_SIGMAS * (sigma + LEAST_SIGMA);
  if (any(greaterThan(min(headAt, tailAt), margin)) || any(lessThan(max(headAt, tailAt), -margin)))
    return;

  float trail = distance(headAt, tailAt);
  vec2 along = trail > 1e-3 ? (headAt - tailAt) / trail : vec2(1.0, 0.0);
  float sunward = 0.3 + 0.12 * forwardScatter(particle.place);
  vec4 dice = diceOf(particle.bits, 4u);
  #ifdef LOOK_FLAKE
  float turned = TURN * dice.x + spin * (2.0 * dice.y - 1.0) * particle.flown;
  float facing = cos(tumble * (0.3 + 0.7 * dice.z) * particle.flown + TURN * dice.w);
  along = vec2(cos(turned), sin(turned));
  sigma.y *= mix(1.0, 0.2 + 0.8 * abs(facing), min(tumble / 3.0, 1.0));
  sunward *= 1.0 + 0.5 * facing;
  particle.color *= 0.7 + 0.6 * dice.y;
  #endif
  vec2 drawn = sqrt(sigma * sigma + LEAST_SIGMA * LEAST_SIGMA);
  #ifdef LOOK_STREAK
  float share = sigma.y / drawn.y;
  #else
  // What it loses by being drawn wider, and by being smeared along its path.
  float share = 2.0 * sigma.x * sigma.y / (drawn.y * (drawn.x + trail / 2.5066));
  #endif
  share *=
    particle.presence *
    throughClouds(head) *
    smoothstep(0.0, 1.0, (nearest - 0.15) / (0.35 + 6.0 * particle.size));
  #ifdef GROUND_FADE
  share *= smoothstep(-particle.size, 0.0, max(particle.place.y, particle.tail.y));
  #endif

  SkyAir air = airBefore(particle.place);
  vec3 irradiance =
    skylightThrough(particle.place) +
    sunward * keyLightAt(particle.place) +
    0.5 * glareAt(particle.place).light;
  vBody = vec4(
    particle.color * irradiance * RECIPROCAL_PI * air.kept + air.added,
    particle.opacity * share
  );
  vGlow = particle.glow * air.kept * share;
  vShape = vec4(trail / drawn.x, smoothstep(0.8, 2.0, sigma.x), dice.zw);

  vec2 corner = quadCorner();
  vec4 end = corner.x > 0.0 ? head : tail;
  vec2 reach = corner * REACH_SIGMAS * drawn;
  vAt = corner * REACH_SIGMAS - vec2(corner.x > 0.0 ? 0.0 : vShape.x, 0.0);
  placeVertex(
    end + vec4((reach.x * along + reach.y * vec2(-along.y, along.x)) / halfView * end.w, 0.0, 0.0)
  );
  // Its shape is measured in pixels, so it must not be interpolated in perspective.
  gl_Position /= gl_Position.w;
}
