varying vec3 vRadiance;
varying vec2 vFromCentre;

// The Gaussian's value where the quad ends.
const float RIM = 0.003;
const float NIGHT_SKY = 0.01;

void main() {
  float gaussian = max(0.0, exp(-0.5 * dot(vFromCentre, vFromCentre)) - RIM);
  // A canvas adds display values, and the tone curve would lift a faint star's skirt into a blob.
  // So what is added is the difference that the star makes to a typical night sky.
  vec4 behind = vec4(vec3(NIGHT_SKY), 0.0);
  vec4 star = behind + vec4(vRadiance * gaussian, 0.0);
  #ifdef TONE_MAPPING
  star.rgb = toneMapping(star.rgb);
  behind.rgb = toneMapping(behind.rgb);
  #endif
  gl_FragColor = max(linearToOutputTexel(star) - linearToOutputTexel(behind), 0.0);
}
