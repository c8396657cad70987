// What hides a backdrop: the clouds, and the fog in front of them.
#include "./aerial-perspective.glsl"

// Inscatter, and in alpha transmittance. `clip` is the pixel, from -1 to 1 each way.
vec4 skySampleClouds(sampler2D cloudMap, vec2 clip) {
  return textureLod(cloudMap, clip * 0.5 + 0.5, 0.0);
}

// `clouds`, seen through `fogM` of fog. The dome takes the air's skyDistanceM.
SkyScattering skyOcclusion(
  SkyFrame frame,
  sampler2D viewLut,
  vec4 clouds,
  vec3 direction,
  float fogM
) {
  SkyScattering fog = skyFogScattering(frame, viewLut, direction, fogM);
  return SkyScattering(clouds.a * fog.transmittance, skyScatter(fog, clouds.rgb));
}
