#include "./lib/backdrop.glsl"
#include "./lib/veil.glsl"
#include "./lib/disc.glsl"
#include "./lib/heavens.glsl"
#include "./lib/hash.glsl"

uniform vec4 disc;
uniform vec4 secondDisc;
uniform vec3 secondDirection;
uniform vec4 fire;
uniform float churn;
varying vec2 vClip;

vec3 above(vec3 view) {
  vec3 light = skyRadiance(view) + skyMilkyWay(view);
  if (skyInPanorama != 1.0) {
    if (fire.w > 0.0) {
      vec4 ball = skyFireball(view, skySunDirection, disc, fire, churn);
      light = light * (1.0 - 0.7 * fire.w * ball.a) + ball.rgb;
    } else light += skyDisc(view, skySunDirection, disc);
    light += skyDisc(view, secondDirection, secondDisc);
  }
  SkyAir veil = skyVeilAt(view, vClip, skyDistance);
  return light * veil.kept + veil.added;
}

// Level ground that runs to the horizon, for wherever the scene has none.
vec3 below(vec3 view) {
  vec3 offset = view * min(max(skyEye.y, 1.0) / max(-view.y, 1e-6), 1e6);
  SkyAir air = skyAirAt(offset);
  vec4 clouds = skyCloudsAt(vClip);
  return (skyAmbientBelow / 3.14159265 * air.kept + air.added) * clouds.a + clouds.rgb;
}

void main() {
  vec3 view = skyDirectionAt(vClip);
  float sky = clamp(0.5 + view.y / skyPixelAngle, 0.0, 1.0);
  vec3 light = vec3(0.0);
  if (sky > 0.0) light += sky * above(view);
  if (sky < 1.0) light += (1.0 - sky) * below(view);
  gl_FragColor = vec4(min(light, 30000.0), 1.0);
  #include <tonemapping_fragment>
  #include <colorspace_fragment>
  // Only a canvas is given display values, and its 8 bits would band.
  if (linearToOutputTexel(vec4(0.5)).r > 0.6) gl_FragColor.rgb += (skyHash01(ivec2(gl_FragCoord.xy)) - 0.5) / 255.0;
}
