// The clouds along each line of sight: their inscatter, and in alpha their transmittance.
// The step counts are constants from the table of qualities.
#include "../lib/backdrop.glsl"
#include "./lighting.glsl"
#include "./ray.glsl"
#include "./cirrus.glsl"
#include "./deck.glsl"
#include "./shafts.glsl"

uniform Deck deck;
uniform Cirrus cirrus;
uniform CloudLight light;
uniform sampler2D weatherMap;
uniform highp sampler3D billowNoise;
uniform float shaftStrength;
uniform float texelAngle;
varying vec2 vClip;

void main() {
  SkyFrame frame = skyReadFrame();
  vec3 view = skyDirectionFromClip(frame.camera, vClip);
  gl_FragColor = NO_CLOUD;
  if (view.y < 0.0 && frame.camera.eye.y < deck.baseM) return;

  Ray ray = Ray(frame.camera.eye, view, skyRadiance(skyViewLut, view));
  vec4 clouds = deckLayer(deck, weatherMap, billowNoise, light, frame, ray, texelAngle);
  if (clouds.a > 0.0) {
    vec4 behind = cirrusLayer(cirrus, deck, weatherMap, light, frame.atmosphere, ray);
    clouds = vec4(clouds.rgb + clouds.a * behind.rgb, clouds.a * behind.a);
  }
  float toDeckM = deckSpan(deck, ray).x;
  gl_FragColor = addShafts(clouds, shaftStrength, deck, frame, skyCloudShadowMap, view, toDeckM);
}
