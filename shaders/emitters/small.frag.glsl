#include "./output.glsl"
#include "./small-varyings.glsl"

uniform float billow;

// Lowered so that it is 0 where the quad ends, and scaled to hold as much as before.
float gaussian(float sigmasSquared) {
  const float AT_REACH = 0.0111;
  const float RESCALE = 1.06;
  return max(exp(-0.5 * sigmasSquared) - AT_REACH, 0.0) * RESCALE;
}

// Behind a bright head the trail dims and reddens. `freshness` is 1 at the head, and 0 at the end.
vec3 streakTint(float freshness, float sigmasBehind) {
  const float TRAIL_BRIGHTNESS = 0.35;
  const float HEAD_FALLOFF = 0.2;
  vec3 cooling = vec3(1.0, freshness, freshness * freshness);
  return TRAIL_BRIGHTNESS * freshness * cooling + exp(-HEAD_FALLOFF * sigmasBehind);
}

vec2 complexProduct(vec2 a, vec2 b) {
  return vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

// A ragged outline that holds as much as the Gaussian: a circle with waves of three and five lobes.
float flakeCoverage(vec2 fromMiddle, float sigmasSquared, vec2 random, float roughness) {
  const float RADIUS_SIGMAS = 2.0;
  const float FIVE_LOBE_WEIGHT = 0.5;
  const float FIVE_LOBE_BIAS = 0.2;
  // For a smooth flake, and for a rough one.
  const vec2 RAGGEDNESS = vec2(0.25, 0.85);
  const vec2 SOFTNESS = vec2(0.8, 0.4);
  // The cosine and sine of the angle round it, and of its multiples.
  vec2 once = fromMiddle * inversesqrt(sigmasSquared + 1e-6);
  vec2 twice = complexProduct(once, once);
  vec2 thrice = complexProduct(twice, once);
  float fiveLobes = complexProduct(twice, thrice).y;
  float waves =
    dot(thrice, random - 0.5) + FIVE_LOBE_WEIGHT * fiveLobes * (random.x - FIVE_LOBE_BIAS);
  float softness = mix(SOFTNESS.x, SOFTNESS.y, roughness);
  float outline = min(
    RADIUS_SIGMAS + mix(RAGGEDNESS.x, RAGGEDNESS.y, roughness) * waves,
    REACH_SIGMAS - softness
  );
  return 0.5 * smoothstep(-softness, softness, outline - sqrt(sigmasSquared));
}

void main() {
  float trailSigmas = vShape.x;
  float pastEnds = vFromHead.x - clamp(vFromHead.x, -trailSigmas, 0.0);
  float sigmasSquared = pastEnds * pastEnds + vFromHead.y * vFromHead.y;
  float coverage = gaussian(sigmasSquared);
  vec3 glow = vGlow;
  #ifdef TYPE_STREAK
  float sigmasBehind = max(-vFromHead.x, 0.0);
  float freshness = 1.0 - sigmasBehind / (trailSigmas + REACH_SIGMAS);
  glow *= streakTint(freshness, sigmasBehind);
  coverage *= freshness;
  #endif
  #ifdef TYPE_FLAKE
  coverage = mix(coverage, flakeCoverage(vFromHead, sigmasSquared, vShape.zw, billow), vShape.y);
  #endif
  writeParticle(vBody.rgb, min(vBody.a * coverage, 1.0), glow * coverage);
}
