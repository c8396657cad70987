// The dome has a vertex for each texel of the view map, which leaves a pixel with only the clouds
// and the discs to do.
#include "./lib/backdrop.glsl"
#include "./lib/dome.glsl"

varying vec3 vView;
centroid varying vec3 vBehind;
centroid varying vec4 vFog;
varying vec3 vPlace;

void main() {
  vView = skyDirectionOnDiamond(position.x, position.y);
  gl_Position = skyClipOf(vView);
  vPlace = gl_Position.xyw;
  SkyDome dome = skyDomeAt(vView);
  vBehind = dome.behind;
  vFog = vec4(dome.fog, dome.kept);
}
