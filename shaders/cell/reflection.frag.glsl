// Lays the cell, drawn into a cube with its colours already times their alpha, over a panorama.
#include "../lib/backdrop.glsl"
#include "../lib/veil.glsl"

uniform samplerCube cell;
varying vec2 vClip;

void main() {
  vec4 drawn = textureLod(cell, skyDirectionAt(vClip), 0.0);
  vec4 clouds = skyCloudsAt(vClip);
  gl_FragColor = vec4(drawn.rgb * clouds.a + drawn.a * clouds.rgb, drawn.a);
}
