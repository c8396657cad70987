// What the fragment shaders of particles and bolts share.
#include <logdepthbuf_pars_fragment>

// Light as the target holds it: on a canvas, tone mapped and encoded.
vec3 asShown(vec3 light) {
  #ifdef TONE_MAPPING
  light = toneMapping(light);
  #endif
  return linearToOutputTexel(vec4(light, 1.0)).rgb;
}

// `body` is the colour of the share `cover` of the pixel that is hidden, and `glow` is added.
void writeParticle(vec3 body, float cover, vec3 glow) {
  #include <logdepthbuf_fragment>
  gl_FragColor = vec4(asShown(body) * cover, cover);
  #ifndef NO_GLOW
  gl_FragColor.rgb += asShown(min(glow, 2000.0));
  #endif
}
