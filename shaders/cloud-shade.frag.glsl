#include "./lib/frame.glsl"
#include "./lib/cloud-field.glsl"

uniform vec2 middle;
varying vec2 vClip;

void main() {
  const float STEPS = 8.0;
  vec2 ground = middle + vClip * 0.5 / skyShadeScale;
  vec3 beam = vec3(skyShadeSlant.x, 1.0, skyShadeSlant.y);
  float metres = 0.0;
  float before = -skyDeckEdge;
  for (float i = 1.0; i <= STEPS; i++) {
    float share = i / STEPS;
    float inside = skyCloudAt(
      vec3(ground.x, 0.0, ground.y) +
        beam * (skyDeckBase + skyDeckThickness * share * (0.55 + 0.35 * share)),
      1.0,
      0.0
    ).inside;
    metres += skyCloudBetween(before, inside, skyDeckEdge);
    before = inside;
  }
  // Light that is only bent forwards still arrives, so a cloud shades as a thinner one would.
  float depth = 0.45 * skyDeckExtinction * metres * length(beam) * 0.9 * skyDeckThickness / STEPS;
  gl_FragColor = vec4(mix(0.04, 1.0, exp(-depth)));
}
