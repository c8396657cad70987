uniform sampler2D source;
uniform vec2 reach;
// Exposure's gain, and the threshold.
uniform vec2 bright;
varying vec2 vClip;

vec3 tap(vec2 at) {
  vec3 light = textureLod(source, at, 0.0).rgb;
  #ifdef FIRST
  // One NaN or infinity in the host's frame would spread over all of it.
  light = mix(vec3(0.0), min(light, 60000.0), greaterThan(light, vec3(0.0)));
  float peak = max(light.r, max(light.g, light.b)) * bright.x + 1e-6;
  float excess = peak * peak * peak / (peak * peak + 4.0 * bright.y * bright.y);
  // The root keeps a sun's disc from flooding the frame.
  light *= excess * inversesqrt(1.0 + excess / 12.0) / peak;
  #endif
  return light;
}

void main() {
  vec2 uv = vClip * 0.5 + 0.5;
  vec2 across = vec2(reach.x, -reach.y);
  gl_FragColor = vec4(
    0.25 * (tap(uv + reach) + tap(uv - reach) + tap(uv + across) + tap(uv - across)),
    1.0
  );
}
