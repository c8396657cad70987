// Where the host has glass, each emitter is drawn twice: before the glass, and after it.
#ifdef HAS_GLASS
// The x, y and w of its clip position, and its depth in scene units.
varying vec4 vGlassProbe;

// `depths` is what glass-margin.frag.glsl drew, and 0 where there is no glass. The lens's small
// target has blurred edges, so it takes no margin, and leaves what it can to the depth buffer.
bool isBehindGlass(highp sampler2D depths, vec4 probe, bool isInSmallTarget) {
  vec2 both = textureLod(depths, 0.5 + 0.5 * probe.xy / probe.z, 0.0).rg;
  float glass = isInSmallTarget ? both.g : both.r;
  return glass > 0.0 && probe.w > glass;
}
#endif
