// Where the host has glass, each emitter is drawn twice: before the glass, and after it.
#ifdef HAS_GLASS
// The x, y and w of its clip position, and its depth in scene units.
varying vec4 vGlassProbe;

// Whether a fragment belongs to this draw. `depths` is what glass-depth.frag.glsl drew, and 0 where
// there is no glass.
bool isOnThisSide(highp sampler2D depths, vec4 probe, bool drawsBehind) {
  float glass = textureLod(depths, 0.5 + 0.5 * probe.xy / probe.z, 0.0).r;
  bool isBehind = glass != 0.0 && probe.w > abs(glass);
  // The depth test has a finer edge, so it is left to do what it can.
  return drawsBehind
    ? isBehind
    : !isBehind || glass < 0.0;
}
#endif
