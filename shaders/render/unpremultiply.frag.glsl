// Premultiplied light to straight alpha. A spark gives light and covers nothing, which straight
// alpha cannot say, so it is given the alpha that carries its light.
uniform sampler2D source;

// Tone mapping shows this as white.
const float WHITE = 16.0;

void main() {
  vec4 light = texelFetch(source, ivec2(gl_FragCoord.xy), 0);
  float brightest = max(light.r, max(light.g, light.b));
  float alpha = max(light.a, min(1.0, brightest / WHITE));
  gl_FragColor = alpha > 0.0 ? vec4(light.rgb / alpha, alpha) : vec4(0.0);
}
