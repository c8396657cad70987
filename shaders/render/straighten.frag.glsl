// Premultiplied light to straight alpha. A spark gives light and covers nothing, which straight
// alpha cannot say, so it is given the alpha that carries its light.
uniform sampler2D source;

void main() {
  vec4 light = texelFetch(source, ivec2(gl_FragCoord.xy), 0);
  float alpha = max(light.a, min(1.0, max(light.r, max(light.g, light.b)) / 16.0));
  gl_FragColor = alpha > 0.0 ? vec4(light.rgb / alpha, alpha) : vec4(0.0);
}
