// Linear light in, and the display's sRGB out. Each curve that the timeline names has a define,
// which is its number. The rest are not compiled.
#include <tonemapping_pars_fragment>
#include "../lib/constants.glsl"

uniform vec3 gradeGain;
uniform vec3 gradeLift;
uniform float gradeContrast;
uniform float gradeSaturation;
uniform int gradeCurve;

// The S-curve of a print, which spares the deepest shadows.
vec3 printCurve(vec3 display) {
  const float STRENGTH = 0.4;
  const float TOE = 0.25;
  vec3 steepened = display * display * (3.0 - 2.0 * display);
  return mix(display, steepened, STRENGTH * smoothstep(0.0, TOE, display));
}

void mainImage(const vec4 inputColor, const vec2 uv, out vec4 outputColor) {
  const float MIDDLE_GREY = 0.18;
  vec3 light = clamp(inputColor.rgb * gradeGain, 1e-8, SKY_MAX_HALF_FLOAT);
  light *= pow(luminance(light) / MIDDLE_GREY, gradeContrast - 1.0);
  // three's curves multiply by the host's exposure, which is no part of the film.
  vec3 unexposed = min(light, SKY_MAX_HALF_FLOAT) / toneMappingExposure;
  #ifdef CURVE_AGX
  if (gradeCurve == CURVE_AGX) light = AgXToneMapping(unexposed);
  #endif
  #ifdef CURVE_AGX_FLAT
  if (gradeCurve == CURVE_AGX_FLAT) light = AgXToneMapping(unexposed);
  #endif
  #ifdef CURVE_ACES
  if (gradeCurve == CURVE_ACES) light = ACESFilmicToneMapping(unexposed);
  #endif
  #ifdef CURVE_NEUTRAL
  if (gradeCurve == CURVE_NEUTRAL) light = NeutralToneMapping(unexposed);
  #endif
  vec3 display = sRGBTransferOETF(vec4(clamp(light, 0.0, 1.0), 1.0)).rgb;
  #ifdef CURVE_AGX
  if (gradeCurve == CURVE_AGX) display = printCurve(display);
  #endif
  display = clamp(mix(vec3(luminance(display)), display, gradeSaturation), 0.0, 1.0);
  outputColor = vec4(mix(gradeLift, vec3(1.0), display), inputColor.a);
}
