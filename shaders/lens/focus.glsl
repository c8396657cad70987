#include "../lib/depth.glsl"
#include "../lib/defocus.glsl"

uniform sampler2D focusBlurred;
uniform vec3 focusRange;
uniform vec2 focusLens;

void mainImage(const vec4 inputColor, const vec2 uv, out vec4 outputColor) {
  outputColor = inputColor;
  if (focusLens.y == 0.0) return;
  vec4 soft = textureLod(focusBlurred, uv, 0.0);
  float blur = max(
    abs(skyDefocus(skyViewDepth(textureLod(depthBuffer, uv, 0.0).r, focusRange), focusLens)),
    soft.a
  );
  outputColor.rgb = mix(inputColor.rgb, soft.rgb, smoothstep(0.4, 1.8, blur * resolution.y));
}
