// Blurs a level of the bloom, to be blended onto the next larger one.
uniform sampler2D source;
uniform vec2 tapReach;
// This level's share of that blend.
uniform float weight;
varying vec2 vClip;

// The four taps are a square that is turned off the grid.
const vec2 FIRST_TAP = vec2(1.0, 0.4);

void main() {
  vec2 uv = vClip * 0.5 + 0.5;
  vec2 along = FIRST_TAP * tapReach;
  vec2 across = vec2(-FIRST_TAP.y, FIRST_TAP.x) * tapReach;
  vec3 sum = textureLod(source, uv + along, 0.0).rgb;
  sum += textureLod(source, uv - along, 0.0).rgb;
  sum += textureLod(source, uv + across, 0.0).rgb;
  sum += textureLod(source, uv - across, 0.0).rgb;
  gl_FragColor = vec4(0.25 * sum, weight);
}
