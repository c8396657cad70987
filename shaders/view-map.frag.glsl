#include "./lib/view-map.glsl"
#include "./lib/atmosphere.glsl"
#include "./lib/authored.glsl"

uniform float physical;
uniform float discRadius;
uniform mat4 rgbFromBands;
// Each scatterer's direction, and its colour times the exposure.
uniform vec3 scatterers[6];
uniform int scattererCount;
uniform vec3 airglow;
// What a closed deck turns the sky to, and how far it has closed.
uniform vec4 overcast;
varying vec2 vClip;

void main() {
  vec3 view = skyDirectionOfViewMap(vClip * 0.5 + 0.5);
  float low = (1.0 - view.y) * (1.0 - view.y);
  vec3 scattered = airglow * (1.0 + low * low);
  for (int i = 0; i < scattererCount; i++)
    scattered +=
      scatterers[2 * i + 1] * max((rgbFromBands * skyPhysical(view, scatterers[2 * i])).rgb, 0.0);
  vec3 light = mix(skyAuthored(view, skySunDirection, discRadius), scattered, physical);
  gl_FragColor = vec4(min(mix(light, overcast.rgb, overcast.a), 30000.0), 1.0);
}
