uniform highp sampler3D lutTable;
// The inputs that its first and last entries stand for.
uniform vec3 lutLow;
uniform vec3 lutHigh;
uniform float lutAmount;

void mainImage(const vec4 inputColor, const vec2 uv, out vec4 outputColor) {
  vec3 size = vec3(textureSize(lutTable, 0));
  vec3 inDomain = clamp((inputColor.rgb - lutLow) / (lutHigh - lutLow), 0.0, 1.0);
  vec3 graded = textureLod(lutTable, (inDomain * (size - 1.0) + 0.5) / size, 0.0).rgb;
  outputColor = vec4(mix(inputColor.rgb, graded, lutAmount), inputColor.a);
}
