uniform sampler2D bloomMap;
uniform float bloomGain;

void mainImage(const vec4 inputColor, const vec2 uv, out vec4 outputColor) {
  outputColor = vec4(inputColor.rgb + bloomGain * textureLod(bloomMap, uv, 0.0).rgb, inputColor.a);
}
