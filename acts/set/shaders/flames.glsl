#include "./burn.glsl"

varying vec2 vSheet;
varying vec2 vFlame;

#ifdef IN_VERTEX
  void kindle(inout vec3 point) {
    vec3 root = instanceMatrix[3].xyz;
    float since = time - caughtAt(root);
    vSheet = vec2(2.0 * point.x, point.y);
    vFlame = vec2(smoothstep(0.0, 4.0, since) * (0.85 + 0.15 * sin(0.7 * time + root.x)) * (1.0 - 0.35 * smoothstep(20.0, 42.0, since)), 0.173 * root.x);
    point.z -= 3.0 * blownAt(root) * point.y;
    point *= step(0.0, since) * (0.35 + 0.65 * vFlame.x);
  }
#else
  // Tongues are rising noise, cut by a level that climbs towards the sheet's top and sides.
  vec3 flame() {
    vec2 place = vSheet * vec2(0.1, 0.17) + vFlame.y;
    vec4 curl = grainAt(place * 0.6 - vec2(0.0, 0.09 * time));
    vec4 tongues = grainAt(place * vec2(1.25, 0.75) - vec2(0.0, 0.2 * time) + 0.022 * curl.xy * (0.3 + vSheet.y));
    float body = 1.0 - vSheet.x * vSheet.x - vSheet.y;
    float heat = clamp(body * 1.05 - 0.3 + 0.2 * tongues.y + 0.1 * curl.x + 0.045 * tongues.z, 0.0, 1.0);
    return fireColor(sqrt(heat) * 0.82 * vFlame.x) * smoothstep(0.0, 0.1, heat) * smoothstep(0.0, 0.15, body) * smoothstep(0.0, 0.14, vSheet.y) * 0.55;
  }
#endif
