// One triangle that covers the target.
varying vec2 vClip;

void main() {
  vClip = position.xy;
  gl_Position = vec4(position.xy, 0.5, 1.0);
}
