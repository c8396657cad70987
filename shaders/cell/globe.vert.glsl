#include "../lib/backdrop.glsl"

varying vec3 vOffset;
varying vec3 vClipXyw;

// The fragment shader finds the true limb, and needs room beyond the facets to soften it.
const float FACET_MARGIN = 1.01;
const float MARGIN_PIXELS = 2.0;
const float MAX_MARGIN_RAD = 0.05;

void main() {
  SkyCamera camera = skyReadFrame().camera;
  vec3 centre = skyOffsetFromView(camera, modelViewMatrix[3].xyz);
  vec3 fromCentre = skyOffsetFromView(camera, mat3(modelViewMatrix) * position);
  float marginRad = min(MARGIN_PIXELS * camera.pixelAngle, MAX_MARGIN_RAD);
  vOffset = centre + fromCentre * FACET_MARGIN + normalize(fromCentre) * marginRad * length(centre);
  gl_Position = skyClipFromDirection(camera, vOffset);
  vClipXyw = gl_Position.xyw;
}
