#include "../lib/depth.glsl"

uniform highp sampler2D sceneDepth;
uniform vec3 depthRange;

// The nearest and the farthest depth under each texel of the volumes' picture.
void main() {
  vec2 span = vec2(1e12, 0.0);
  for (int i = 0; i < STRIDE * STRIDE; i++) {
    ivec2 pixel = min(
      ivec2(gl_FragCoord.xy) * STRIDE + ivec2(i % STRIDE, i / STRIDE),
      textureSize(sceneDepth, 0) - 1
    );
    float depth = skyViewDepth(texelFetch(sceneDepth, pixel, 0).r, depthRange);
    span = vec2(min(span.x, depth), max(span.y, depth));
  }
  gl_FragColor = vec4(span, 0.0, 1.0);
}
