// A drawn frame as floats that can be read back: its light, and in alpha its depth along the view.
#include "../lib/depth.glsl"

uniform sampler2D colorMap;
uniform sampler2D depthMap;
uniform vec3 depthRange;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  float depth = skyViewDepth(texelFetch(depthMap, pixel, 0).r, depthRange);
  gl_FragColor = vec4(texelFetch(colorMap, pixel, 0).rgb, depth);
}
