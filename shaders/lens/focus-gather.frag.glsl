uniform sampler2D source;
uniform vec2 lens;
varying vec2 vClip;

// Gathers, along a sunflower spiral, each neighbour whose blur reaches this pixel. Alpha is the blur that came from in front.
void main() {
  vec2 uv = vClip * 0.5 + 0.5;
  vec2 size = vec2(textureSize(source, 0));
  vec4 own = textureLod(source, uv, 0.0);
  float widest = max(lens.y, abs(own.a));
  vec3 sum = own.rgb;
  float spill = 0.0;
  vec2 spoke = vec2(1.0, 0.0);
  for (int i = 1; i <= TAPS; i++) {
    float away = widest * sqrt(float(i) / float(TAPS));
    spoke = mat2(-0.7373689, 0.6754903, -0.6754903, -0.7373689) * spoke;
    vec4 other = textureLod(source, uv + spoke * away * vec2(size.y / size.x, 1.0), 0.0);
    // What lies behind cannot spread over something sharper.
    float blur = other.a > own.a ? min(abs(other.a), 2.0 * abs(own.a)) : abs(other.a);
    float reaches = clamp((blur - away) * size.y + 0.5, 0.0, 1.0);
    sum += mix(sum / float(i), other.rgb, reaches);
    if (other.a < own.a) spill += reaches * blur;
  }
  gl_FragColor = vec4(sum / float(TAPS + 1), 3.0 * spill / float(TAPS));
}
