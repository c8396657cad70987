uniform float ditherStep;
uniform bool ditherDecodes;

void mainImage(const vec4 inputColor, const vec2 uv, out vec4 outputColor) {
  // Roberts's R2 sequence in fixed point. It stays under half a step, so black and white are kept.
  uvec2 pixel = uvec2(gl_FragCoord.xy);
  float nudge = float(pixel.x * 3242174889u + pixel.y * 2447445414u >> 8u) / 16777216.0 - 0.5;
  outputColor = vec4(clamp(inputColor.rgb + 0.98 * nudge * ditherStep, 0.0, 1.0), inputColor.a);
  if (ditherDecodes) outputColor = sRGBTransferEOTF(outputColor);
}
