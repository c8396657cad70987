uniform sampler2D source;
uniform vec2 reach;
// The wider level's share, against the level that it is blended onto.
uniform float share;
varying vec2 vClip;

vec3 tap(vec2 step) {
  return textureLod(source, vClip * 0.5 + 0.5 + step * reach, 0.0).rgb;
}

void main() {
  gl_FragColor = vec4(
    0.25 *
      (tap(vec2(1.0, 0.4)) + tap(vec2(-1.0, -0.4)) + tap(vec2(-0.4, 1.0)) + tap(vec2(0.4, -1.0))),
    share
  );
}
