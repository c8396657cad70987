#include "./air.glsl"

// What changes slowly across the dome: the clear sky or the ground beyond the scene, and the air in
// front of it.
struct SkyDome {
  vec3 behind;
  vec3 fog;
  float kept;
};

SkyDome skyDomeAt(vec3 view) {
  if (view.y >= 0.0) {
    float kept = skyFogKept(view, skyDistance);
    return SkyDome(skyRadiance(view), skyFogColor(view, skyHorizon(view)) * (1.0 - kept), kept);
  }
  // Level ground runs to the horizon, for wherever the scene has none.
  SkyAir air = skyAirAt(view * min(max(skyEye.y, 1.0) / -view.y, 1e6));
  return SkyDome(skyAmbientBelow / 3.14159265 * air.kept + air.added, vec3(0.0), 1.0);
}
