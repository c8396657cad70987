// Distance along the camera's axis. Where nothing was drawn it is 1e10, as in Blender's depth pass.
#include <packing>

uniform sampler2D source;
uniform vec2 planes;

void main() {
  float depth = texelFetch(source, ivec2(gl_FragCoord.xy), 0).r;
  gl_FragColor = vec4(depth < 1.0 ? -perspectiveDepthToViewZ(depth, planes.x, planes.y) : 1e10);
}
