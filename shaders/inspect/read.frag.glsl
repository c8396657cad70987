// A drawn frame as floats that can be read back: its light, and in alpha its depth along the view.
#include "../lib/depth.glsl"

uniform sampler2D light;
uniform sampler2D depth;
uniform vec3 range;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  gl_FragColor = vec4(
    texelFetch(light, pixel, 0).rgb,
    skyViewDepth(texelFetch(depth, pixel, 0).r, range)
  );
}
