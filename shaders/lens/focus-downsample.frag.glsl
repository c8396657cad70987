// The frame at half size, with each pixel's circle of confusion in alpha. The nearest of its four
// depths stands for them all.
#include "../lib/depth.glsl"
#include "../lib/defocus.glsl"

uniform sampler2D source;
uniform highp sampler2D depthMap;
uniform vec3 depthRange;
uniform vec2 lens;
varying vec2 vClip;

// A brighter point would show each tap of the gather as a dot.
const float MAX_RADIANCE = 200.0;

void main() {
  vec2 uv = vClip * 0.5 + 0.5;
  vec2 halfTexel = 0.5 / vec2(textureSize(depthMap, 0));
  float nearest = SKY_NO_DEPTH;
  for (int i = 0; i < 4; i++) {
    vec2 corner = vec2(2 * (i & 1) - 1, (i & 2) - 1);
    float stored = textureLod(depthMap, uv + halfTexel * corner, 0.0).r;
    nearest = min(nearest, skyViewDepth(stored, depthRange));
  }
  vec3 radiance = min(textureLod(source, uv, 0.0).rgb, MAX_RADIANCE);
  gl_FragColor = vec4(radiance, skyCircleOfConfusion(nearest, lens));
}
