#include "../lib/backdrop.glsl"

varying vec3 vOffset;
varying vec3 vClip;

void main() {
  vec3 centre = skyOffsetOf(modelViewMatrix[3].xyz);
  vec3 spoke = skyOffsetOf(mat3(modelViewMatrix) * position);
  // The fragment shader finds the true limb, and needs room beyond the facets to soften it.
  vOffset =
    centre + spoke * 1.01 + normalize(spoke) * min(2.0 * skyPixelAngle, 0.05) * length(centre);
  gl_Position = skyClipOf(vOffset);
  vClip = gl_Position.xyw;
}
