#include "../lib/defocus.glsl"

uniform sampler2D source;
varying vec2 vClip;

// Gathers, along a sunflower spiral, each neighbour whose blur reaches this pixel. Alpha is the
// blur that came from in front.
void main() {
  vec2 uv = vClip * 0.5 + 0.5;
  vec2 size = vec2(textureSize(source, 0));
  vec4 own = textureLod(source, uv, 0.0);
  // The spiral is as wide as this pixel's blur, or that of anything nearby that is in front of it.
  float widest = abs(own.a);
  for (int i = 0; i < 8; i++) {
    float away = SKY_WIDEST_BLUR * (i < 4 ? 0.15 : 0.5);
    vec2 towards =
      mat2(1.0, float(i / 4), -float(i / 4), 1.0) *
      vec2(2 * (i & 1) - 1, (i & 2) - 1) *
      (i < 4
        ? 0.7
        : 0.5);
    float ahead = -textureLod(source, uv + towards * away * vec2(size.y / size.x, 1.0), 0.0).a;
    widest = max(widest, ahead * smoothstep(0.3, 0.7, ahead / away));
  }
  vec3 sum = own.rgb;
  float spill = 0.0;
  vec2 spoke = vec2(1.0, 0.0);
  for (int i = 1; i <= TAPS; i++) {
    float away = widest * sqrt(float(i) / float(TAPS));
    spoke =
      mat2(
        -0.7373689,  0.6754903,
        -0.6754903, -0.7373689
      ) *
      spoke;
    vec4 other = textureLod(source, uv + spoke * away * vec2(size.y / size.x, 1.0), 0.0);
    // What lies behind cannot spread over something sharper.
    float blur = other.a > own.a ? min(abs(other.a), 2.0 * abs(own.a)) : abs(other.a);
    float reaches = clamp((blur - away) * size.y + 0.5, 0.0, 1.0);
    sum += mix(sum / float(i), other.rgb, reaches);
    if (other.a < own.a) spill += reaches * blur;
  }
  gl_FragColor = vec4(sum / float(TAPS + 1), 3.0 * spill / float(TAPS));
}
