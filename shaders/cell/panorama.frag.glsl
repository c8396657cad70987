// Lays the cell over a panorama, behind the clouds. It was drawn into a cube, premultiplied.
#include "../lib/backdrop.glsl"
#include "../lib/occlusion.glsl"

uniform samplerCube cellCube;
varying vec2 vClip;

void main() {
  vec4 cell = textureLod(cellCube, skyDirectionFromClip(skyReadFrame().camera, vClip), 0.0);
  vec4 clouds = skySampleClouds(skyCloudMap, vClip);
  gl_FragColor = vec4(cell.rgb * clouds.a + cell.a * clouds.rgb, cell.a);
}
