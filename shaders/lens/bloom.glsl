uniform sampler2D spillMap;
uniform float spillGain;

void mainImage(const vec4 inputColor, const vec2 uv, out vec4 outputColor) {
  outputColor = vec4(inputColor.rgb + spillGain * textureLod(spillMap, uv, 0.0).rgb, inputColor.a);
}
