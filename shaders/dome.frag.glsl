#include "./lib/backdrop.glsl"
#include "./lib/dome.glsl"
#include "./lib/veil.glsl"
#include "./lib/disc.glsl"
#include "./lib/heavens.glsl"
#include "./lib/hash.glsl"

uniform vec4 disc;
uniform vec4 secondDisc;
uniform vec3 secondDirection;
uniform vec4 fire;
uniform float churn;

vec3 withDiscs(vec3 light, vec3 view) {
  #if HAS_SECOND_SUN
  light += skyDisc(view, secondDirection, secondDisc);
  #endif
  #if HAS_FIREBALL
  if (fire.w > 0.0) {
    vec4 ball = skyFireball(view, skySunDirection, disc, fire, churn);
    return light * (1.0 - 0.9 * fire.w * ball.a) + ball.rgb;
  }
  #endif
  return light + skyDisc(view, skySunDirection, disc);
}

vec3 seen(vec3 view, vec2 clip, SkyDome dome) {
  vec3 light = dome.behind;
  float risen = min(1.0, view.y / skyPixelAngle);
  if (risen > 0.0)
    light =
      mix(light, skyInPanorama == 1.0 ? light : withDiscs(light, view), risen) + skyMilkyWay(view);
  #if HAS_CLOUDS
  vec4 clouds = skyCloudsAt(clip);
  light = light * clouds.a + clouds.rgb;
  #endif
  return min(light * dome.kept + dome.fog, 30000.0);
}

#ifdef PANORAMA
varying vec2 vClip;

void main() {
  vec3 view = skyDirectionAt(vClip);
  gl_FragColor = vec4(seen(view, vClip, skyDomeAt(view)), 1.0);
}
#else
varying vec3 vView;
centroid varying vec3 vBehind;
centroid varying vec4 vFog;
varying vec3 vPlace;

void main() {
  gl_FragColor = vec4(
    seen(normalize(vView), vPlace.xy / vPlace.z, SkyDome(vBehind, vFog.rgb, vFog.a)),
    1.0
  );
  #include <tonemapping_fragment>
  #include <colorspace_fragment>
  // Only a canvas is given display values, and its 8 bits would band.
  if (linearToOutputTexel(vec4(0.5)).r > 0.6)
    gl_FragColor.rgb +=
      (skyUnit(skyHash(uint(gl_FragCoord.x) + 16384u * uint(gl_FragCoord.y))) - 0.5) / 255.0;
}
#endif
