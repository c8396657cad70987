// The widest blur, which the gather's taps still fill.
const float SKY_WIDEST_BLUR = 0.025;

// The blur's radius as a share of the frame's height, below 0 in front of the focus. `lens` is the
// focus distance and the horizon's blur.
float skyDefocus(float depth, vec2 lens) {
  return clamp(lens.y * (1.0 - lens.x / max(depth, 1e-6)), -SKY_WIDEST_BLUR, SKY_WIDEST_BLUR);
}
