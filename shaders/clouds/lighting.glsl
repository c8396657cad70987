// The light that leaves a cloud. Multiple scattering is three octaves, each with a blunter phase
// and less extinction than the last (after Wrenninge, 2013).
#include "../lib/frame.glsl"
#include "../lib/phase.glsl"
#include "./density.glsl"

struct CloudLight {
  // The key, or a sun that has set for the ground but not for the clouds.
  vec3 direction;
  vec3 irradianceOnDeck;
  vec3 irradianceOnCirrus;
  // Mean radiances: of the sky above the clouds, and of their base from below.
  vec3 skyRadiance;
  vec3 baseRadiance;
  vec3 albedo;
  vec3 emission;
};

// The phase of light scattered once, a few times, and so often that it has no direction left.
vec3 cloudPhases(float cosTheta) {
  const vec3 ANISOTROPIES = vec3(0.82, -0.15, 0.42);
  const float FORWARD_WEIGHT = 0.45;
  const float FEW_WEIGHT = 0.6;
  // Light that has scattered often leaves evenly, but for a little more back the way it came.
  const vec2 EVEN = vec2(0.17, 0.1);
  const vec2 BACKWARD = vec2(0.05, 0.035);
  float forward = skyHenyeyGreenstein(cosTheta, ANISOTROPIES.x);
  float backward = skyHenyeyGreenstein(cosTheta, ANISOTROPIES.y);
  float blunt = skyHenyeyGreenstein(cosTheta, ANISOTROPIES.z);
  vec2 diffuse = EVEN - BACKWARD * cosTheta;
  return vec3(mix(backward, forward, FORWARD_WEIGHT), FEW_WEIGHT * blunt + diffuse.x, diffuse.y);
}

// Steps grow geometrically, and only the first two see the smaller billows.
float opticalDepthToLight(
  Deck deck,
  sampler2D weatherMap,
  sampler3D billowNoise,
  vec3 point,
  vec3 lightDirection,
  float insideM,
  float detail
) {
  const float REACH_M = 900.0;
  const float NEAREST_SHARE = 0.025;
  const float EDGE_SOFTENING = 1.5;
  float cloudM = 0.0;
  float nearM = 0.0;
  for (float i = 1.0; i <= LIGHT_STEPS; i++) {
    float farM = REACH_M * deck.scale * pow(NEAREST_SHARE, 1.0 - i / LIGHT_STEPS);
    float octaves = i < 3.0 ? min(OCTAVES, 2.0) : 1.0;
    vec3 far = point + lightDirection * farM;
    float farInsideM = sampleCloud(deck, weatherMap, billowNoise, far, octaves, detail).insideM;
    cloudM += meanDensity(insideM, farInsideM, EDGE_SOFTENING * deck.edgeWidthM) * (farM - nearM);
    insideM = farInsideM;
    nearM = farM;
  }
  return cloudM * deck.extinctionPerM;
}

// How open to the sky a point is: more on a crown than in a crease.
float ambientOcclusion(float crown) {
  const float MEAN = 0.72;
  const float BY_CROWN = 0.9;
  const vec2 RANGE = vec2(0.25, 1.2);
  return clamp(MEAN + BY_CROWN * crown, RANGE.x, RANGE.y);
}

// The sky's light, which fades with the cloud overhead, and the ground's, which fades with height.
vec3 ambientOnCloud(
  Deck deck,
  CloudSample cloud,
  float heightM,
  vec3 skyRadiance,
  vec3 ambientBelow
) {
  const float FROM_SIDES = 0.42;
  const float FROM_ABOVE = 0.75;
  const float DIFFUSION = 0.16;
  const float FROM_GROUND = 0.14;
  float depthOverhead = deck.extinctionPerM * cloud.overheadM;
  float fromSky = FROM_SIDES + FROM_ABOVE / (1.0 + DIFFUSION * depthOverhead);
  float heightShare = clamp((heightM - deck.baseM) / deck.thicknessM, 0.0, 1.0);
  return skyRadiance * ambientOcclusion(cloud.crown) * fromSky +
  ambientBelow * FROM_GROUND * (1.0 - heightShare);
}

// The share of the direct light that leaves towards the eye, at an optical depth `depth` from it.
float directScattering(Deck deck, CloudSample cloud, vec3 phases, float depth) {
  const float FEW_EXTINCTION = 0.3;
  // For the depth towards the light, and the depth overhead.
  const vec2 DIFFUSION = vec2(0.2, 0.05);
  // The powder effect: light gathers inside a cloud, so its thin rim is darker than its body.
  const float RIM_BRIGHTNESS = 0.8;
  float powder = mix(RIM_BRIGHTNESS, 1.0, clamp(cloud.insideM / deck.edgeWidthM, 0.0, 1.0));
  float depthOverhead = deck.extinctionPerM * cloud.overheadM;
  float once = exp(-depth);
  float few = powder * exp(-FEW_EXTINCTION * depth);
  float many =
    powder *
    ambientOcclusion(cloud.crown) /
    (1.0 + DIFFUSION.x * depth + DIFFUSION.y * depthOverhead);
  return dot(phases, vec3(once, few, many));
}

// The radiance that leaves a point of the deck towards the eye.
vec3 cloudRadiance(
  Deck deck,
  sampler2D weatherMap,
  sampler3D billowNoise,
  CloudLight light,
  SkyLights lights,
  vec3 point,
  CloudSample cloud,
  vec3 phases,
  float detail
) {
  // How far lumps hang from the base. Each vec2 below is for high on a lump, and for its foot.
  const float LUMP_DEPTH_M = 430.0;
  // Under a closed deck the light has soaked through, and the lowest lumps have most above them.
  const vec2 OVERCAST_BRIGHTNESS = vec2(1.95, 0.3);
  // A glow comes from fires below, so it is those lumps that catch it.
  const vec2 GLOW_BRIGHTNESS = vec2(0.12, 2.42);
  const vec2 FLASH_BRIGHTNESS = vec2(1.6, 0.6);
  const float FLASH_REACH_M = 1500.0;
  const float FLASH_CORE = 0.25;

  vec3 radiance = ambientOnCloud(deck, cloud, point.y, light.skyRadiance, lights.ambientBelow);
  if (deck.closure < 1.0 && light.irradianceOnDeck != vec3(0.0)) {
    float depth = opticalDepthToLight(
      deck,
      weatherMap,
      billowNoise,
      point,
      light.direction,
      cloud.insideM,
      detail
    );
    radiance += light.irradianceOnDeck * directScattering(deck, cloud, phases, depth);
  }
  radiance *= light.albedo;

  float openness = ambientOcclusion(cloud.crown);
  float lowness = clamp(
    1.0 - (point.y - deck.baseM) / (LUMP_DEPTH_M * deck.scale * deck.relief),
    0.0,
    1.0
  );
  vec3 overcast = light.baseRadiance * mix(OVERCAST_BRIGHTNESS.x, OVERCAST_BRIGHTNESS.y, lowness);
  radiance = mix(radiance, overcast, deck.closure);
  radiance +=
    light.emission * mix(GLOW_BRIGHTNESS.x, GLOW_BRIGHTNESS.y, lowness * lowness) * openness;

  if (lights.flashIrradiance.b > 0.0) {
    vec3 fromFlash = (point - lights.flashPosition) / FLASH_REACH_M;
    float flash =
      mix(FLASH_BRIGHTNESS.x, FLASH_BRIGHTNESS.y, lowness) /
      (FLASH_CORE + dot(fromFlash, fromFlash));
    radiance += light.albedo * lights.flashIrradiance * openness * flash;
  }
  return radiance;
}
