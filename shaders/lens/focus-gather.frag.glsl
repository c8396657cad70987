// Gathers, along a sunflower spiral, each neighbour whose blur reaches this pixel. The source's
// alpha is its circle of confusion, and the result's is the blur that came from in front.
#include "../lib/constants.glsl"
#include "../lib/defocus.glsl"

uniform sampler2D source;
varying vec2 vClip;

// The widest blur of anything nearby that is in front of the focus, from two rings of four taps.
float nearbyForegroundBlur(sampler2D map, vec2 uv, vec2 uvPerHeight) {
  const vec2 RING_RADII = SKY_MAX_BLUR * vec2(0.15, 0.5);
  const float DIAGONAL = 0.7;
  // A blur counts once it reaches this share of the way here.
  const vec2 COUNTS_FROM = vec2(0.3, 0.7);
  float widest = 0.0;
  for (int i = 0; i < 8; i++) {
    bool isInner = i < 4;
    vec2 corner = vec2(2 * (i & 1) - 1, (i & 2) - 1);
    vec2 direction = isInner
      ? DIAGONAL * corner
      : 0.5 * vec2(corner.x - corner.y, corner.x + corner.y);
    float radius = isInner ? RING_RADII.x : RING_RADII.y;
    float blur = -textureLod(map, uv + direction * radius * uvPerHeight, 0.0).a;
    widest = max(widest, blur * smoothstep(COUNTS_FROM.x, COUNTS_FROM.y, blur / radius));
  }
  return widest;
}

void main() {
  // A foreground that covers a third of the taps blurs this pixel wholly.
  const float FOREGROUND_GAIN = 3.0;
  vec2 uv = vClip * 0.5 + 0.5;
  vec2 size = vec2(textureSize(source, 0));
  vec2 uvPerHeight = vec2(size.y / size.x, 1.0);
  vec4 own = textureLod(source, uv, 0.0);
  float spiralRadius = max(abs(own.a), nearbyForegroundBlur(source, uv, uvPerHeight));

  vec3 sum = own.rgb;
  float foregroundBlur = 0.0;
  vec2 spoke = vec2(1.0, 0.0);
  for (int i = 1; i <= TAPS; i++) {
    float radius = spiralRadius * sqrt(float(i) / float(TAPS));
    spoke = SKY_GOLDEN_ROTATION * spoke;
    vec4 other = textureLod(source, uv + spoke * radius * uvPerHeight, 0.0);
    // What lies behind cannot spread over something sharper.
    float blur = other.a > own.a ? min(abs(other.a), 2.0 * abs(own.a)) : abs(other.a);
    float reaches = clamp((blur - radius) * size.y + 0.5, 0.0, 1.0);
    sum += mix(sum / float(i), other.rgb, reaches);
    if (other.a < own.a) foregroundBlur += reaches * blur;
  }
  gl_FragColor = vec4(sum / float(TAPS + 1), FOREGROUND_GAIN * foregroundBlur / float(TAPS));
}
