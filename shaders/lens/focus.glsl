#include "../lib/depth.glsl"
#include "../lib/defocus.glsl"

uniform sampler2D focusBlurred;
uniform vec3 focusRange;
uniform vec2 focusLens;

void mainImage(const vec4 inputColor, const vec2 uv, out vec4 outputColor) {
  // The blurred frame takes over between these radii.
  const vec2 BLEND_PX = vec2(0.4, 1.8);
  outputColor = inputColor;
  if (focusLens.y == 0.0) return;
  vec4 blurred = textureLod(focusBlurred, uv, 0.0);
  float viewDepth = skyViewDepth(textureLod(depthBuffer, uv, 0.0).r, focusRange);
  float blurPx = max(abs(skyCircleOfConfusion(viewDepth, focusLens)), blurred.a) * resolution.y;
  outputColor.rgb = mix(inputColor.rgb, blurred.rgb, smoothstep(BLEND_PX.x, BLEND_PX.y, blurPx));
}
