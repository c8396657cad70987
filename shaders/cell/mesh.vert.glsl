// Follows a material's own vertex shader, whose main is renamed, and frees what it draws from the
// camera's far plane.
#include "../lib/backdrop.glsl"

varying vec3 vCellOffset;
varying vec3 vCellClip;

void main() {
  cellHostMain();
  vec3 view = vec3((gl_Position.xy - skyLens.zw * gl_Position.w) / skyLens.xy, -gl_Position.w);
  if (projectionMatrix[3][3] == 1.0) view = (inverse(projectionMatrix) * gl_Position).xyz;
  vCellOffset = skyOffsetOf(view);
  gl_Position = skyClipOf(vCellOffset);
  vCellClip = gl_Position.xyw;
}
