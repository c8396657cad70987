// The clouds' transmittance at one point of the frame.
#include "../lib/occlusion.glsl"

uniform vec2 clip;

void main() {
  gl_FragColor = vec4(skySampleClouds(skyCloudMap, clip).a);
}
