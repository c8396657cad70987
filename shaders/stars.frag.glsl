varying vec3 vLight;
varying vec2 vFromCentre;

void main() {
  gl_FragColor = vec4(vLight * max(0.0, exp(-0.5 * dot(vFromCentre, vFromCentre)) - 0.003), 0.0);
  // A canvas adds display values, and the curve would lift a faint star's skirt into a blob. A
  // night sky stands in for what is behind.
  const vec4 night = vec4(0.01, 0.01, 0.01, 0.0);
  vec4 star = gl_FragColor + night;
  vec4 behind = night;
  #ifdef TONE_MAPPING
  star.rgb = toneMapping(star.rgb);
  behind.rgb = toneMapping(behind.rgb);
  #endif
  gl_FragColor = max(linearToOutputTexel(star) - linearToOutputTexel(behind), 0.0);
}
