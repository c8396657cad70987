// What the fragment shaders of particles and bolts share.
#include <logdepthbuf_pars_fragment>
#include "./glass.glsl"

// True while the lens draws the particles.
uniform bool hasSceneDepth;
#ifdef HAS_GLASS
uniform highp sampler2D glassDepth;
uniform bool drawsBehindGlass;
#endif

// Light as the target holds it: on a canvas, tone mapped and encoded.
vec3 encodeForTarget(vec3 radiance) {
  #ifdef TONE_MAPPING
  radiance = toneMapping(radiance);
  #endif
  return linearToOutputTexel(vec4(radiance, 1.0)).rgb;
}

// Premultiplied: `body` is the radiance of the share `alpha` that is hidden, and `glow` is added.
void writeParticle(vec3 body, float alpha, vec3 glow) {
  // Many glows must add up without overflowing a half float.
  const float MAX_GLOW = 2000.0;
  #ifdef HAS_GLASS
  #ifdef IS_SOFT
  bool isInSmallTarget = hasSceneDepth;
  #else
  bool isInSmallTarget = false;
  #endif
  if (isBehindGlass(glassDepth, vGlassProbe, isInSmallTarget) != drawsBehindGlass) discard;
  #endif
  #include <logdepthbuf_fragment>
  gl_FragColor = vec4(encodeForTarget(body) * alpha, alpha);
  #ifndef NO_GLOW
  gl_FragColor.rgb += encodeForTarget(min(glow, MAX_GLOW));
  #endif
}
