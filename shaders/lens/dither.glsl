uniform float ditherStep;
uniform bool ditherDecodes;
uniform bool ditherIsOpaque;

void mainImage(const vec4 inputColor, const vec2 uv, out vec4 outputColor) {
  // Roberts's R2 sequence, in fixed point.
  const uvec2 R2_STEPS = uvec2(3242174889u, 2447445414u);
  // It stays under half a step, so black and white are kept.
  const float AMPLITUDE = 0.98;
  uvec2 steps = uvec2(gl_FragCoord.xy) * R2_STEPS;
  float noise = float(steps.x + steps.y >> 8u) / 16777216.0 - 0.5;
  outputColor = vec4(
    clamp(inputColor.rgb + AMPLITUDE * noise * ditherStep, 0.0, 1.0),
    inputColor.a
  );
  // Alpha to coverage writes a leaf's own alpha over the sky's, and the page would show through. A
  // hole that the host has cut, with an alpha of 0, stays.
  if (ditherIsOpaque) outputColor.a = ceil(outputColor.a);
  if (ditherDecodes) outputColor = sRGBTransferEOTF(outputColor);
}
