// The cloud shadow map: the deck's transmittance towards the key, from each point on the ground.
#include "../lib/frame.glsl"
#include "./density.glsl"

uniform Deck deck;
uniform sampler2D weatherMap;
uniform highp sampler3D billowNoise;
varying vec2 vClip;

const float STEPS = 8.0;
// The steps cover this share of the deck's thickness, and crowd at the base, where clouds are
// widest.
const float REACH = 0.9;
const float REACH_AT_FIRST_PACE = 0.55;
// Light that is only bent forwards still arrives, so a cloud shades as a thinner one would.
const float EXTINCTION_SHARE = 0.45;
const float MIN_TRANSMITTANCE = 0.04;

void main() {
  SkyCloudShadow shadow = skyReadFrame().cloudShadow;
  vec2 ground = shadow.centre + vClip * 0.5 / shadow.uvPerM;
  // It rises by one metre.
  vec3 toKey = vec3(shadow.slant.x, 1.0, shadow.slant.y);
  float densitySum = 0.0;
  float lastInsideM = -deck.edgeWidthM;
  for (float i = 1.0; i <= STEPS; i++) {
    float progress = i / STEPS;
    float heightM =
      deck.baseM + deck.thicknessM * progress * mix(REACH_AT_FIRST_PACE, REACH, progress);
    vec3 point = vec3(ground.x, 0.0, ground.y) + toKey * heightM;
    float insideM = sampleCloud(deck, weatherMap, billowNoise, point, 1.0, 0.0).insideM;
    densitySum += meanDensity(lastInsideM, insideM, deck.edgeWidthM);
    lastInsideM = insideM;
  }
  float stepM = length(toKey) * REACH * deck.thicknessM / STEPS;
  float opticalDepth = EXTINCTION_SHARE * deck.extinctionPerM * densitySum * stepM;
  gl_FragColor = vec4(mix(MIN_TRANSMITTANCE, 1.0, exp(-opticalDepth)));
}
