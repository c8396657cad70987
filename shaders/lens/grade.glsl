#include <tonemapping_pars_fragment>

uniform vec3 gradeGain;
uniform vec3 gradeLift;
uniform float gradeContrast;
uniform float gradeSaturation;
uniform int gradeCurve;

const float MIDDLE_GREY = 0.18;

// Light in, the display's sRGB out. Only the curves that the timeline names are compiled.
void mainImage(const vec4 inputColor, const vec2 uv, out vec4 outputColor) {
  vec3 light = clamp(inputColor.rgb * gradeGain, 1e-8, 60000.0);
  float brightness = luminance(light);
  light *= pow(brightness / MIDDLE_GREY, gradeContrast - 1.0);
  // three's curves multiply by the host's exposure, which is no part of the film.
  vec3 given = min(light, 60000.0) / toneMappingExposure;
  #ifdef HAS_AGX
  if (gradeCurve <= 1) light = AgXToneMapping(given);
  #endif
  #ifdef HAS_ACES
  if (gradeCurve == 2) light = ACESFilmicToneMapping(given);
  #endif
  #ifdef HAS_NEUTRAL
  if (gradeCurve == 3) light = NeutralToneMapping(given);
  #endif
  vec3 shown = sRGBTransferOETF(vec4(clamp(light, 0.0, 1.0), 1.0)).rgb;
  if (gradeCurve == 0)
    shown = mix(shown, shown * shown * (3.0 - 2.0 * shown), 0.4 * smoothstep(0.0, 0.25, shown));
  shown = clamp(mix(vec3(luminance(shown)), shown, gradeSaturation), 0.0, 1.0);
  outputColor = vec4(mix(gradeLift, vec3(1.0), shown), inputColor.a);
}
