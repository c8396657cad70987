// Distance along the camera's axis.
#include <packing>

uniform sampler2D source;
uniform float near;
uniform float far;

// Where nothing was drawn, as in Blender's depth pass.
const float BACKGROUND = 1e10;

void main() {
  float stored = texelFetch(source, ivec2(gl_FragCoord.xy), 0).r;
  gl_FragColor = vec4(stored < 1.0 ? -perspectiveDepthToViewZ(stored, near, far) : BACKGROUND);
}
