// Follows a material's own vertex shader, and frees what it draws from the camera's far plane.
#include "../lib/backdrop.glsl"

varying vec3 vSkyCellOffset;
varying vec3 vSkyCellClipXyw;

vec3 skyCellViewFromClip(SkyCamera camera, mat4 clipFromView, vec4 clip) {
  bool isParallel = clipFromView[3][3] == 1.0;
  if (isParallel) return (inverse(clipFromView) * clip).xyz;
  return vec3((clip.xy - camera.projectionShift * clip.w) / camera.projectionScale, -clip.w);
}

void main() {
  skyHostMain();
  SkyCamera camera = skyReadFrame().camera;
  vSkyCellOffset = skyOffsetFromView(
    camera,
    skyCellViewFromClip(camera, projectionMatrix, gl_Position)
  );
  gl_Position = skyClipFromDirection(camera, vSkyCellOffset);
  vSkyCellClipXyw = gl_Position.xyw;
}
