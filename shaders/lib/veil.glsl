#include "./air.glsl"

// The clouds as the drawing camera sees them: their light, and the share of what lies behind that
// shows.
uniform sampler2D skyCloudMap;

// `clip` is the pixel, from -1 to 1 each way.
vec4 skyCloudsAt(vec2 clip) {
  return textureLod(skyCloudMap, clip * 0.5 + 0.5, 0.0);
}

// What the clouds and `airMetres` of fog do to something behind them. The dome takes skyDistance.
SkyAir skyVeilAt(vec3 direction, vec2 clip, float airMetres) {
  vec4 clouds = skyCloudsAt(clip);
  float kept = skyFogKept(direction, airMetres);
  return SkyAir(
    vec3(clouds.a * kept),
    clouds.rgb * kept + skyFogColor(direction, skyHorizon(direction)) * (1.0 - kept)
  );
}
