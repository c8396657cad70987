// Makes the next smaller level of the bloom. The first keeps only what is bright.
#include "../lib/constants.glsl"

uniform sampler2D source;
uniform vec2 tapReach;
uniform float exposureGain;
uniform float threshold;
varying vec2 vClip;

vec3 brightPass(vec3 radiance, float gain, float knee) {
  // Above this a light blooms as its root, which keeps a sun's disc from flooding the frame.
  const float COMPRESS_ABOVE = 12.0;
  // One NaN or infinity in the host's frame would spread over all of it.
  radiance = mix(vec3(0.0), min(radiance, SKY_MAX_HALF_FLOAT), greaterThan(radiance, vec3(0.0)));
  float peak = max(radiance.r, max(radiance.g, radiance.b)) * gain + 1e-6;
  float excess = peak * peak * peak / (peak * peak + 4.0 * knee * knee);
  return radiance * (excess * inversesqrt(1.0 + excess / COMPRESS_ABOVE) / peak);
}

void main() {
  vec3 sum = vec3(0.0);
  for (int i = 0; i < 4; i++) {
    vec2 corner = 2.0 * vec2(i & 1, i >> 1) - 1.0;
    vec3 tap = textureLod(source, vClip * 0.5 + 0.5 + corner * tapReach, 0.0).rgb;
    #ifdef IS_FIRST_LEVEL
    tap = brightPass(tap, exposureGain, threshold);
    #endif
    sum += tap;
  }
  gl_FragColor = vec4(0.25 * sum, 1.0);
}
