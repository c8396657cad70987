uniform sampler2D spillMap;
uniform float spillGain;

void mainImage(const in vec4 inputColor, const in vec2 uv, out vec4 outputColor) {
  outputColor = vec4(inputColor.rgb + spillGain * textureLod(spillMap, uv, 0.0).rgb, inputColor.a);
}
