uniform float whiteGain;
uniform float whiteVeil;

void mainImage(const vec4 inputColor, const vec2 uv, out vec4 outputColor) {
  outputColor = vec4(min(inputColor.rgb * whiteGain + whiteVeil, 60000.0), inputColor.a);
}
