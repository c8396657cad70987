#include "./output.glsl"

uniform float billow;

varying vec2 vAt;
flat varying vec4 vShape;
flat varying vec4 vBody;
flat varying vec3 vGlow;

// It reaches 0 at three sigmas, where the quad ends.
float bell(float sigmasSquared) {
  return max(exp(-0.5 * sigmasSquared) - 0.0111, 0.0) * 1.06;
}

void main() {
  float beyond = vAt.x - clamp(vAt.x, -vShape.x, 0.0);
  float away = beyond * beyond + vAt.y * vAt.y;
  float cover = bell(away);
  vec3 heat = vec3(1.0);
  #ifdef LOOK_STREAK
  // Behind a bright head the trail thins, dims and reddens.
  float fresh = 1.0 + min(vAt.x, 0.0) / (vShape.x + 3.0);
  heat = fresh * vec3(0.35, 0.35 * fresh, 0.35 * fresh * fresh) + exp(0.2 * min(vAt.x, 0.0));
  cover *= fresh;
  #endif
  #ifdef LOOK_FLAKE
  // A flake that covers several pixels has a ragged outline of the same area.
  vec2 spoke = vAt * inversesqrt(away + 1e-6);
  vec2 twice = vec2(spoke.x * spoke.x - spoke.y * spoke.y, 2.0 * spoke.x * spoke.y);
  vec2 thrice = vec2(twice.x * spoke.x - twice.y * spoke.y, twice.x * spoke.y + twice.y * spoke.x);
  float ragged =
    dot(thrice, vShape.zw - 0.5) +
    0.5 * (twice.x * thrice.y + twice.y * thrice.x) * (vShape.z - 0.2);
  float edge = 2.0 + (0.25 + 0.6 * billow) * ragged;
  float soft = mix(0.8, 0.4, billow);
  cover = mix(cover, 0.5 * smoothstep(-soft, soft, min(edge, 3.0 - soft) - sqrt(away)), vShape.y);
  #endif
  writeParticle(vBody.rgb, min(vBody.a * cover, 1.0), vGlow * heat * cover);
}
