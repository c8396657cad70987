// A panorama for a display. The lens would leave a seam where its edges meet, so this is tone
// mapping alone.
#include <tonemapping_pars_fragment>
#include "../lib/hash.glsl"

uniform sampler2D source;
uniform float ditherStep;
uniform bool isToneMapped;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec3 light = texelFetch(source, pixel, 0).rgb;
  vec3 shown = sRGBTransferOETF(
    vec4(isToneMapped ? AgXToneMapping(light) : clamp(light, 0.0, 1.0), 1.0)
  ).rgb;
  gl_FragColor = vec4(shown + (skyHash01(pixel) - 0.5) * 0.98 * ditherStep, 1.0);
}
