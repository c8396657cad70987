// The widest circle of confusion that the gather's taps still fill.
const float SKY_MAX_BLUR = 0.025;

// The radius of the circle of confusion, as a share of the frame's height. It is below 0 in front
// of the focus. `lens` is the focus distance, and the radius at infinity.
float skyCircleOfConfusion(float depth, vec2 lens) {
  return clamp(lens.y * (1.0 - lens.x / max(depth, 1e-6)), -SKY_MAX_BLUR, SKY_MAX_BLUR);
}
