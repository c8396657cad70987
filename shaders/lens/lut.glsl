uniform highp sampler3D lutTable;
uniform vec3 lutLow;
uniform vec3 lutHigh;
uniform float lutAmount;

void mainImage(const vec4 inputColor, const vec2 uv, out vec4 outputColor) {
  vec3 size = vec3(textureSize(lutTable, 0));
  vec3 at = clamp((inputColor.rgb - lutLow) / (lutHigh - lutLow), 0.0, 1.0);
  outputColor = vec4(
    mix(inputColor.rgb, textureLod(lutTable, (at * (size - 1.0) + 0.5) / size, 0.0).rgb, lutAmount),
    inputColor.a
  );
}
