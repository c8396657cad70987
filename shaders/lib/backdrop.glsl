// For things that are infinitely far away. They are drawn before the world, with no depth, on the
// screen and into the environment's panorama by the same code.
#include "./frame.glsl"

// An orthographic camera has no directions, so skyLens gives it those of a 50-degree lens.
vec3 skyDirectionAt(vec2 clip) {
  if (skyInPanorama == 0.0)
    return normalize(skyOffsetOf(vec3((clip - skyLens.zw) / skyLens.xy, -1.0)));
  // three's equirectangular layout.
  vec2 angles = clip * vec2(3.14159265, 1.57079633);
  return vec3(cos(angles.x) * cos(angles.y), sin(angles.y), sin(angles.x) * cos(angles.y));
}

// Where a direction, or an offset of any length, falls on the screen. No far plane clips it.
vec4 skyClipOf(vec3 direction) {
  vec3 view = skyViewPositionOf(direction);
  return vec4(view.xy * skyLens.xy - skyLens.zw * view.z, -0.5 * view.z, -view.z);
}
