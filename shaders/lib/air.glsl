#include "./frame.glsl"
#include "./view-map.glsl"

// What the air does to light on its way to the eye: light * kept + added.
struct SkyAir {
  vec3 kept;
  vec3 added;
};

// Metres of ground-level air between `from` and `to` metres along a ray from the eye that rises by
// `rise` a metre.
float skyAirColumn(float falloff, float rise, float from, float to) {
  float span = max(to - from, 0.0);
  float climb = falloff * rise * span;
  float nearHeight = falloff * (skyEye.y + rise * from);
  // Measured from the lower end, so that neither exponential can overflow. Below the ground the air
  // thickens no more.
  float thickest = exp(-max(min(nearHeight, nearHeight + climb), 0.0));
  climb = abs(climb);
  return span * thickest * (climb > 0.01 ? (1.0 - exp(-climb)) / climb : 1.0 - 0.5 * climb);
}

// The share of light left by the height fog alone.
float skyFogKept(vec3 direction, float metres) {
  return exp(-skyExtinction * skyAirColumn(skyHeightFalloff, direction.y, skyAirStart, metres));
}

// The share left by the physical atmosphere over a path that climbs `climb` metres.
vec3 skyClearKept(float climb, float metres) {
  const vec2 falloffs = 1.0 / vec2(7200.0, 1500.0);
  // The root is within 8% of (1 - exp(-x)) / x, and far cheaper.
  vec2 x = abs(climb) * falloffs;
  vec2 columns =
    metres *
    exp(-max(skyEye.y + min(climb, 0.0), 0.0) * falloffs) *
    inversesqrt(1.0 + x * (0.6 + 0.93 * x));
  return exp(-skyGasExtinction * columns.x - skyHazeExtinction * columns.y);
}

// What thick air shows in a direction, given the sky's horizon there.
vec3 skyFogColor(vec3 direction, vec3 horizon) {
  float spread = 1.49 - 1.4 * dot(direction, skyKeyDirection);
  float lobe = max(0.0, 0.04 * inversesqrt(spread) / spread - 0.022);
  return mix(horizon, skyAirColor, skyAirColorWritten) + skyAirGlow * lobe;
}

// All the air between the eye and a point. Far ground tends to just what the dome shows at the
// horizon.
SkyAir skyAirAt(vec3 offset) {
  float metres = max(length(offset), 1e-4);
  vec3 direction = offset / metres;
  vec3 horizon = skyHorizon(direction);
  float kept = skyFogKept(direction, metres);
  float near = metres > skyDistance ? skyFogKept(direction, skyDistance) : kept;
  vec3 clear =
    skyGasExtinction.g + skyHazeExtinction.g > 0.0
      ? skyClearKept(offset.y, metres)
      : vec3(1.0);
  return SkyAir(
    kept * clear,
    skyFogColor(direction, horizon) * (1.0 - near) + horizon * (near - kept * clear)
  );
}

// A surface's light as it reaches the eye. `viewPosition` is in three's view space.
vec3 skyApplyAir(vec3 light, vec3 viewPosition) {
  SkyAir air = skyAirAt(skyOffsetOf(viewPosition));
  return light * air.kept + air.added;
}

// The share of the key that the clouds let through to a point.
float skyCloudShade(vec3 offset) {
  if (skyShadeStrength == 0.0) return 1.0;
  float height = skyEye.y + offset.y;
  vec2 uv = skyShadeOrigin + (offset.xz - skyShadeSlant * height) * skyShadeScale;
  vec2 fromMiddle = abs(uv - 0.5);
  float through = mix(
    textureLod(skyShadeMap, uv, 0.0).r,
    skyShadeBeyond,
    smoothstep(0.4, 0.49, max(fromMiddle.x, fromMiddle.y))
  );
  return mix(
    1.0,
    through,
    skyShadeStrength * (1.0 - smoothstep(0.7 * skyCloudTop, skyCloudTop, height))
  );
}
