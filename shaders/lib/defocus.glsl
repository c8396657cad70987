// The blur's radius as a share of the frame's height, below 0 in front of the focus. `lens` is the focus distance and the horizon's blur.
float skyDefocus(float depth, vec2 lens) { return lens.y * max(1.0 - lens.x / max(depth, 1e-6), -2.0); }
