#include "../lib/constants.glsl"

uniform float whiteGain;
uniform float whiteFlare;

void mainImage(const vec4 inputColor, const vec2 uv, out vec4 outputColor) {
  outputColor = vec4(
    min(inputColor.rgb * whiteGain + whiteFlare, SKY_MAX_HALF_FLOAT),
    inputColor.a
  );
}
