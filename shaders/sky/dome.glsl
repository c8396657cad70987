#include "../lib/aerial-perspective.glsl"

// What changes slowly across the dome, and so can be found at its vertices.
struct DomeSample {
  // The clear sky, or the ground beyond the scene.
  vec3 background;
  vec3 fogInscatter;
  float fogTransmittance;
};

DomeSample sampleDome(SkyFrame frame, sampler2D viewLut, vec3 view) {
  if (view.y >= 0.0) {
    SkyScattering fog = skyFogScattering(frame, viewLut, view, frame.air.skyDistanceM);
    return DomeSample(skyRadiance(viewLut, view), fog.inscatter, fog.transmittance.g);
  }
  // Level ground runs to the horizon, for wherever the scene has none.
  const float LOWEST_EYE_M = 1.0;
  const float FARTHEST_GROUND_M = 1e6;
  float groundM = min(max(frame.camera.eye.y, LOWEST_EYE_M) / -view.y, FARTHEST_GROUND_M);
  SkyScattering scattering = skyScatteringAlong(
    frame,
    view * groundM,
    skyHorizonRadiance(viewLut, view)
  );
  return DomeSample(skyScatter(scattering, frame.lights.ambientBelow / SKY_PI), vec3(0.0), 1.0);
}
