// One sample's share of a frame. Blending adds it to the others.
uniform sampler2D source;
uniform float share;

void main() {
  vec4 light = texelFetch(source, ivec2(gl_FragCoord.xy), 0);
  // Additive particles pile alpha up past 1, and the largest half float is 65504.
  gl_FragColor = share * vec4(min(light.rgb, 65504.0), clamp(light.a, 0.0, 1.0));
}
