const float SKY_PI = 3.14159265;
const float SKY_TWO_PI = 6.2831853;
const float SKY_HALF_PI = 1.57079633;

// Just under the largest half float.
const float SKY_MAX_HALF_FLOAT = 60000.0;
// The most that the sky gives, which leaves room for what is added to it.
const float SKY_MAX_RADIANCE = 30000.0;

// The depth of a pixel where nothing was drawn.
const float SKY_NO_DEPTH = 1e12;

// A clip position at which a triangle is culled.
const vec4 SKY_OFF_SCREEN = vec4(2.0, 2.0, 2.0, 1.0);

// Turns by the golden angle, which spreads the samples of a spiral evenly.
const mat2 SKY_GOLDEN_ROTATION = mat2(
  -0.7373689,  0.6754903,
  -0.6754903, -0.7373689
);

// A Gaussian this many pixels wide sums to the same, within a thousandth, wherever it falls on the
// grid. So a star or a spark does not flicker as it moves.
const float SKY_MIN_SIGMA_PX = 0.62;
