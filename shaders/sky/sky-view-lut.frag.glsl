// Draws the sky-view LUT: the clear sky, authored and physical, and greyed by a closed deck.
#include "../lib/atmosphere-constants.ts"
#include "../lib/atmosphere.glsl"
#include "../lib/authored.glsl"
#include "../lib/sky-view-lut.glsl"

// A sun or a moon. Its colour is a share of our sun's, times the exposure.
struct Light {
  vec3 direction;
  vec3 color;
};

uniform AuthoredSky authored;
uniform Medium medium;
uniform highp sampler2D multipleScatteringLut;
uniform mat4 rgbFromBands;
uniform Light lights[MAX_LIGHTS];
uniform int lightCount;
uniform vec3 airglow;
// From 0, the authored sky, to 1.
uniform float physical;
// What a closed deck turns the sky to, and how far it has closed.
uniform vec3 overcastColor;
uniform float overcast;
varying vec2 vClip;

void main() {
  vec3 view = skyDirectionFromLutUv(vClip * 0.5 + 0.5);
  // Airglow doubles towards the horizon.
  float lowness = (1.0 - view.y) * (1.0 - view.y);
  vec3 scattered = airglow * (1.0 + lowness * lowness);
  for (int i = 0; i < lightCount; i++) {
    vec4 bands = integrateInscatter(medium, multipleScatteringLut, view, lights[i].direction);
    scattered += lights[i].color * max((rgbFromBands * bands).rgb, 0.0);
  }
  vec3 painted = authoredRadiance(authored, view, skyReadFrame().lights.sunDirection);
  vec3 radiance = mix(mix(painted, scattered, physical), overcastColor, overcast);
  gl_FragColor = vec4(min(radiance, SKY_MAX_RADIANCE), 1.0);
}
