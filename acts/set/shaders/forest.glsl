#include "./burn.glsl"

// Seconds since this part of the tree caught.
varying float vBurnt;

#ifdef IN_VERTEX
  void bend(inout vec3 point) {
    mat3 turn = mat3(instanceMatrix);
    vec3 root = instanceMatrix[3].xyz;
    float blown = blownAt(root);
    float sway = 0.004 * sin(0.9 * time + 0.37 * root.x) * (1.0 + 3.0 * step(fireStart, time));
    point += vec3(sway + 0.2 * blown * sin(root.x), -0.5 * blown * blown, -blown) * point.y * point.y * turn / length(turn[0]);
    vBurnt = time - caughtAt(root) - 1.6 * (1.0 - normalize(turn * normal).z) + 2.0 * point.y;
  }
#else
  vec3 embers = vec3(0.0);

  void foliage(inout vec4 surface, vec4 texel, vec3 shade) {
    vec2 paint = texel.rg / max(texel.a, 0.01);
    // Far boughs average towards nothing in the mip levels, and would thin out.
    vec2 texels = fwidth(vMapUv) * 1024.0;
    float cover = texel.a * (1.0 + 0.13 * log2(max(1.0, max(texels.x, texels.y))));
    vec3 albedo = mix(vec3(0.05, 0.098, 0.036) * (0.35 + paint.r), vec3(0.16, 0.095, 0.06), paint.g) * shade;
    if (vBurnt > -5.0) {
      vec4 patches = grainAt(vec2(vPlace.x + 0.6 * vPlace.z, vPlace.y) * 0.035);
      float burnt = vBurnt + 1.5 * patches.x;
      albedo = mix(albedo, albedo.ggb * vec3(1.3, 0.7, 0.6), smoothstep(-4.0, 0.0, burnt));
      albedo = mix(albedo, vec3(0.011), smoothstep(0.0, 3.5, burnt));
      cover *= 1.0 - (1.0 - paint.g) * smoothstep(4.0, 30.0, burnt + 5.0 * patches.y) * 0.72;
      float licking = grainAt(vec2(vPlace.x * 0.06, vPlace.y * 0.03 - time * 0.09)).y;
      float heat = smoothstep(0.0, 1.0, burnt) * (0.75 * exp(-0.3 * max(burnt, 0.0)) + 0.33) * smoothstep(0.1 + 0.035 * burnt, 2.4, 0.7 * licking + 0.75 * patches.w + 1.3 * exp(-0.4 * max(burnt, 0.0)));
      embers = fireColor(heat) + albedo * fireGlow(vPlace);
    }
    surface = vec4(albedo, cover);
  }
#endif
