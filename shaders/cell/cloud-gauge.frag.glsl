// The share of light that the clouds let through at one point of the frame.
#include "../lib/veil.glsl"

uniform vec2 spot;

void main() {
  gl_FragColor = vec4(skyCloudsAt(spot).a);
}
