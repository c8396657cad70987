uniform float cornerStops;

void mainImage(const vec4 inputColor, const vec2 uv, out vec4 outputColor) {
  vec2 fromMiddle = (uv - 0.5) * vec2(aspect, 1.0);
  // It is 1 in a corner.
  float radiusSquared = 4.0 * dot(fromMiddle, fromMiddle) / (aspect * aspect + 1.0);
  float stops = cornerStops * radiusSquared * (0.5 + 0.5 * radiusSquared);
  outputColor = vec4(inputColor.rgb * exp2(-stops), inputColor.a);
}
