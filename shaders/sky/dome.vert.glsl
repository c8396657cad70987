// The dome has a vertex for each texel of the sky-view LUT, which leaves a pixel with only the
// clouds and the discs to do.
#include "../lib/backdrop.glsl"
#include "./dome.glsl"

varying vec3 vView;
centroid varying vec3 vBackground;
// Inscatter, and in alpha transmittance.
centroid varying vec4 vFog;
varying vec3 vClipXyw;

void main() {
  SkyFrame frame = skyReadFrame();
  vView = skyDirectionOnDiamond(position.x, position.y);
  gl_Position = skyClipFromDirection(frame.camera, vView);
  vClipXyw = gl_Position.xyw;
  DomeSample dome = sampleDome(frame, skyViewLut, vView);
  vBackground = dome.background;
  vFog = vec4(dome.fogInscatter, dome.fogTransmittance);
}
