// One sample's share of a frame. Blending adds it to the others.
uniform sampler2D source;
uniform float weight;

const float LARGEST_HALF_FLOAT = 65504.0;

void main() {
  vec4 light = texelFetch(source, ivec2(gl_FragCoord.xy), 0);
  // Additive particles pile alpha up past 1, and can overflow the light.
  gl_FragColor = weight * vec4(min(light.rgb, LARGEST_HALF_FLOAT), clamp(light.a, 0.0, 1.0));
}
