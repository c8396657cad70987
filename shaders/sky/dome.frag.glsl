#include "../lib/backdrop.glsl"
#include "../lib/hash.glsl"
#include "../lib/occlusion.glsl"
#include "./disc.glsl"
#include "./dome.glsl"
#include "./night.glsl"

uniform Disc sun;
uniform Disc secondSun;
uniform Fireball fireball;
uniform highp sampler3D billowNoise;
uniform Night night;
uniform sampler2D milkyWayMap;

#ifdef PANORAMA
varying vec2 vClip;
#else
varying vec3 vView;
centroid varying vec3 vBackground;
centroid varying vec4 vFog;
varying vec3 vClipXyw;
#endif

// Half a level of 8 bits either way, which hides their steps.
float dither(vec2 pixel) {
  const uint WIDEST_ROW = 16384u;
  return (skyUnitFloat(skyHash(uint(pixel.x) + WIDEST_ROW * uint(pixel.y))) - 0.5) / 255.0;
}

void main() {
  SkyFrame frame = skyReadFrame();
  float pixelAngle = frame.camera.pixelAngle;
  #ifdef PANORAMA
  vec2 clip = vClip;
  vec3 view = skyDirectionFromClip(frame.camera, clip);
  DomeSample dome = sampleDome(frame, skyViewLut, view);
  #else
  vec2 clip = vClipXyw.xy / vClipXyw.z;
  vec3 view = normalize(vView);
  DomeSample dome = DomeSample(vBackground, vFog.rgb, vFog.a);
  #endif

  vec3 radiance = dome.background;
  float aboveHorizon = min(1.0, view.y / pixelAngle);
  if (aboveHorizon > 0.0) {
    // The key gives a surface its highlight, so the environment holds no discs.
    if (frame.camera.mode != SKY_MODE_ENVIRONMENT) {
      vec3 behind = radiance;
      #ifdef HAS_SECOND_SUN
      behind += discRadiance(secondSun, view, pixelAngle);
      #endif
      #ifdef HAS_FIREBALL
      vec3 withSun =
        fireball.turbulence > 0.0
          ? overFireball(behind, sun, fireball, billowNoise, view, pixelAngle)
          : behind + discRadiance(sun, view, pixelAngle);
      #else
      vec3 withSun = behind + discRadiance(sun, view, pixelAngle);
      #endif
      radiance = mix(radiance, withSun, aboveHorizon);
    }
    radiance += milkyWayRadiance(night, milkyWayMap, view);
  }
  #ifdef HAS_CLOUDS
  vec4 clouds = skySampleClouds(skyCloudMap, clip);
  radiance = radiance * clouds.a + clouds.rgb;
  #endif
  radiance = radiance * dome.fogTransmittance + dome.fogInscatter;
  gl_FragColor = vec4(min(radiance, SKY_MAX_RADIANCE), 1.0);

  #ifndef PANORAMA
  #include <tonemapping_fragment>
  #include <colorspace_fragment>
  // Only a canvas is given sRGB values, in which a half is 0.735, and only its 8 bits would band.
  bool isCanvas = linearToOutputTexel(vec4(0.5)).r > 0.6;
  if (isCanvas) gl_FragColor.rgb += dither(gl_FragCoord.xy);
  #endif
}
