// A panorama for a display. The lens would leave a seam where its edges meet, so this is tone
// mapping alone.
#include <tonemapping_pars_fragment>
#include "../lib/hash.glsl"

uniform sampler2D source;
uniform float ditherStep;
uniform bool isToneMapped;

// The dither stays under half a step, so black and white are kept.
const float DITHER_AMPLITUDE = 0.98;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec3 light = texelFetch(source, pixel, 0).rgb;
  vec3 mapped = isToneMapped ? AgXToneMapping(light) : clamp(light, 0.0, 1.0);
  vec3 display = sRGBTransferOETF(vec4(mapped, 1.0)).rgb;
  gl_FragColor = vec4(display + (skyHash01(pixel) - 0.5) * DITHER_AMPLITUDE * ditherStep, 1.0);
}
