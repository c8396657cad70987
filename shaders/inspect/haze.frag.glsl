// The haze that the timeline asks for in front of each surface: its colour, and in alpha its
// opacity.
#include "../lib/air.glsl"
#include "../lib/backdrop.glsl"
#include "../lib/depth.glsl"

uniform sampler2D depth;
uniform vec3 range;
varying vec2 vClip;

void main() {
  float along = skyViewDepth(texelFetch(depth, ivec2(gl_FragCoord.xy), 0).r, range);
  vec3 direction = skyDirectionAt(vClip);
  float metres = min(along / abs(skyViewPositionOf(direction).z), skyDistance);
  gl_FragColor = vec4(
    skyFogColor(direction, skyHorizon(direction)),
    along > 1e11
      ? 0.0
      : 1.0 - skyFogKept(direction, metres)
  );
}
