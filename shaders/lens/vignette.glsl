uniform float cornerStops;

void mainImage(const vec4 inputColor, const vec2 uv, out vec4 outputColor) {
  vec2 fromMiddle = (uv - 0.5) * vec2(aspect, 1.0);
  float outward = 4.0 * dot(fromMiddle, fromMiddle) / (aspect * aspect + 1.0);
  outputColor = vec4(
    inputColor.rgb * exp2(-cornerStops * outward * (0.5 + 0.5 * outward)),
    inputColor.a
  );
}
