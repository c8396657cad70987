// The nearest and the farthest depth of the scene under each texel of the soft particles' target.
#include "../lib/depth.glsl"

uniform highp sampler2D sceneDepth;
uniform vec3 depthRange;

void main() {
  ivec2 firstPixel = ivec2(gl_FragCoord.xy) * DOWNSCALE;
  ivec2 lastPixel = textureSize(sceneDepth, 0) - 1;
  float nearest = SKY_NO_DEPTH;
  float farthest = 0.0;
  for (int i = 0; i < DOWNSCALE * DOWNSCALE; i++) {
    ivec2 pixel = min(firstPixel + ivec2(i % DOWNSCALE, i / DOWNSCALE), lastPixel);
    float depth = skyViewDepth(texelFetch(sceneDepth, pixel, 0).r, depthRange);
    nearest = min(nearest, depth);
    farthest = max(farthest, depth);
  }
  gl_FragColor = vec4(nearest, farthest, 0.0, 1.0);
}
