// A small particle is a Gaussian, smeared along its trail. Its quad ends at this many sigmas.
const float REACH_SIGMAS = 3.0;

// In sigmas from the head: along, which is below 0 towards the tail, and across.
varying vec2 vFromHead;
// The trail's length in sigmas, how much of a flake's outline shows, and two random numbers.
varying vec4 vShape;
// Radiance, and opacity.
varying vec4 vBody;
varying vec3 vGlow;
