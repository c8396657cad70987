#include "../lib/depth.glsl"
#include "../lib/defocus.glsl"

uniform sampler2D source;
uniform highp sampler2D depthMap;
uniform vec3 range;
uniform vec2 lens;
varying vec2 vClip;

// The frame at half size, with each pixel's blur in alpha. The nearest of the four depths stands
// for them all.
void main() {
  vec2 uv = vClip * 0.5 + 0.5;
  vec2 reach = 0.5 / vec2(textureSize(depthMap, 0));
  float nearest = 1e12;
  for (int i = 0; i < 4; i++)
    nearest = min(
      nearest,
      skyViewDepth(
        textureLod(depthMap, uv + reach * vec2(2 * (i & 1) - 1, (i & 2) - 1), 0.0).r,
        range
      )
    );
  gl_FragColor = vec4(min(textureLod(source, uv, 0.0).rgb, 200.0), skyDefocus(nearest, lens));
}
