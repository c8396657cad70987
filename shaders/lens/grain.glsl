#include "../lib/hash.glsl"

uniform float grainDepth;
uniform int grainSeed;

void mainImage(const vec4 inputColor, const vec2 uv, out vec4 outputColor) {
  // A grain is one pixel at 1080 lines. A smaller frame averages several, and so shows less.
  float pixels = resolution.y / 1080.0;
  uvec2 cell = uvec2(gl_FragCoord.xy / max(1.0, floor(pixels + 0.5)));
  uint bits = skyHash(cell.x + skyHash(cell.y + uint(grainSeed)));
  vec4 dice = vec4((uvec4(bits) >> uvec4(0, 8, 16, 24)) & 255u) / 255.0 - 0.5;
  vec3 speck = dice.x + dice.y + 0.3 * vec3(dice.z, 0.0, dice.w);
  float grey = luminance(inputColor.rgb);
  outputColor = vec4(
    inputColor.rgb + speck * grainDepth * min(pixels, 1.0) * sqrt(max(grey, 0.0)) * (1.0 - grey),
    inputColor.a
  );
}
