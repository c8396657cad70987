// Lays the small picture of the volumes over the scene, and copies the scene's depth.
#include "../lib/depth.glsl"

uniform sampler2D sceneMap;
uniform sampler2D volumeMap;
uniform highp sampler2D depthMap;
uniform vec3 depthRange;
uniform int depthStride;

// Of the four nearest texels, those that were drawn against a depth like this pixel's count, so that an outline stays sharp.
vec4 volumesAt(ivec2 pixel, float depth) {
  ivec2 last = textureSize(volumeMap, 0) - 1;
  ivec2 own = pixel / 2;
  ivec2 towards = (pixel & 1) * 2 - 1;
  vec4 sum = vec4(0.0);
  float weights = 0.0;
  for (int i = 0; i < 4; i++) {
    ivec2 step = ivec2(i & 1, i >> 1);
    ivec2 texel = clamp(own + step * towards, ivec2(0), last);
    float other = skyViewDepth(texelFetch(depthMap, 2 * texel, 0).r, depthRange);
    float weight = float((3 - 2 * step.x) * (3 - 2 * step.y)) / (0.02 + abs(other - depth) / min(other, depth));
    sum += weight * texelFetch(volumeMap, texel, 0);
    weights += weight;
  }
  return sum / weights;
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  float stored = texelFetch(depthMap, pixel, 0).r;
  vec4 volumes = depthStride == 1 ? texelFetch(volumeMap, pixel, 0) : volumesAt(pixel, skyViewDepth(stored, depthRange));
  gl_FragColor = texelFetch(sceneMap, pixel, 0) * (1.0 - volumes.a) + volumes;
  gl_FragDepth = stored;
}
