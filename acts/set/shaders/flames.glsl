#include "./burn.glsl"

varying vec2 vSheet;
varying vec2 vFlame;

#ifdef IN_VERTEX
void kindle(inout vec3 point) {
  vec3 root = instanceMatrix[3].xyz;
  float since = time - caughtAt(root);
  vSheet = vec2(2.0 * point.x, point.y);
  vFlame = vec2(
    smoothstep(0.0, 4.0, since) *
      (0.85 + 0.15 * sin(0.7 * time + root.x)) *
      (1.0 - 0.35 * smoothstep(20.0, 42.0, since)),
    0.173 * root.x
  );
  point.z -= 3.0 * blownAt(root) * point.y;
  point *= step(0.0, since) * (0.35 + 0.65 * vFlame.x);
}
#else
// Tongues are rising noise, cut by a level that climbs towards the sheet's top and sides.
vec3 flame() {
  vec2 place = vSheet * vec2(0.16, 0.4) + vFlame.y;
  vec4 curl = grainAt(place * 0.9 - vec2(0.0, 0.2 * time));
  vec4 tongues = grainAt(
    place * vec2(1.2, 0.5) - vec2(0.0, 0.24 * time) + 0.028 * curl.xy * (0.35 + vSheet.y)
  );
  float body = 1.0 - vSheet.x * vSheet.x - vSheet.y;
  float fuel = body - 0.42 + 0.2 * tongues.y + 0.11 * curl.x + 0.06 * tongues.z;
  float heat = clamp(0.26 + 0.62 * fuel + 0.055 * tongues.z, 0.0, 0.9) * vFlame.x;
  return fireColor(heat) *
  smoothstep(0.0, 0.09, fuel) *
  smoothstep(0.0, 0.12, body) *
  smoothstep(0.0, 0.1, vSheet.y);
}
#endif
