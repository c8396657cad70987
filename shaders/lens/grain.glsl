#include "../lib/hash.glsl"

uniform float grainAmount;
uniform int grainSeed;

void mainImage(const vec4 inputColor, const vec2 uv, out vec4 outputColor) {
  // A grain is one pixel at this height. A smaller frame averages several, and so shows less.
  const float REFERENCE_ROWS = 1080.0;
  const float CHROMA = 0.3;
  float grainPx = resolution.y / REFERENCE_ROWS;
  uvec2 cell = uvec2(gl_FragCoord.xy / max(1.0, floor(grainPx + 0.5)));
  vec4 random = skyUnitBytes(skyHash(cell.x + skyHash(cell.y + uint(grainSeed)))) - 0.5;
  vec3 noise = random.x + random.y + CHROMA * vec3(random.z, 0.0, random.w);
  // Grain shows most in the middle tones, and not at all in black or white.
  float grey = luminance(inputColor.rgb);
  float response = sqrt(max(grey, 0.0)) * (1.0 - grey);
  outputColor = vec4(
    inputColor.rgb + noise * grainAmount * min(grainPx, 1.0) * response,
    inputColor.a
  );
}
