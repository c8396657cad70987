uniform sampler2D layerMaps[LAYERS];
// Four for each layer: the two rows of src/skybox/motion.ts.
uniform vec4 layerMotions[4 * LAYERS];
uniform vec4 layerColors[LAYERS];
// The indices of its blend and its alpha test in src/skybox/script/stage.ts. A blend of -1 is a
// hidden layer.
uniform ivec2 layerModes[LAYERS];

// Where a unit direction, in Quake's axes, meets the clouds.
vec2 domeAt(vec3 direction) {
  #ifdef WARFORK
  // The eye is 9 from the middle of a ball of radius 10.
  float reach = sqrt(81.0 * direction.z * direction.z + 19.0) - 9.0 * direction.z;
  return 0.5 + 0.5 * clamp(-reach * direction.xy / 8.0, -1.0, 1.0);
  #else
  // The eye stands on a ball of radius 4096, and the clouds lie `height` above it.
  float rise = height / 4096.0;
  float reach = sqrt(direction.z * direction.z + rise * (2.0 + rise)) - direction.z;
  vec2 across = clamp(reach * direction.xy / (1.0 + rise), -1.0, 1.0);
  // GLSL promises no precision for acos, and a layer's scale multiplies its error, so one step of
  // Newton's method follows.
  vec2 angles = acos(across);
  return angles + (cos(angles) - across) / max(sin(angles), 0.01);
  #endif
}

vec3 layerOver(vec3 under, sampler2D map, int layer, vec4 plain, vec4 ripple) {
  vec2 st = vec2(
    dot(layerMotions[4 * layer], plain) + dot(layerMotions[4 * layer + 1], ripple),
    dot(layerMotions[4 * layer + 2], plain) + dot(layerMotions[4 * layer + 3], ripple)
  );
  vec4 color = texture(map, st) * layerColors[layer];
  int blend = layerModes[layer].x,
    test = layerModes[layer].y;
  if (
    blend < 0 ||
    test == 1 && color.a <= 0.0 ||
    test == 2 && color.a >= 0.5 ||
    test == 3 && color.a < 0.5
  )
    return under;
  return min(
    blend == 0
      ? color.rgb
      : blend == 1
        ? under + color.rgb
        : blend == 2
          ? under * color.rgb
          : mix(under, color.rgb, color.a),
    1.0
  );
}

vec3 layersOver(vec3 box, vec3 direction) {
  vec3 quake = vec3(direction.x, -direction.z, direction.y);
  vec4 plain = vec4(domeAt(quake), 1.0, 0.0);
  // The engines ripple by a vertex's place, which moves with the camera. Here the sky stands 1024
  // units away.
  vec2 angles = 6.2831853 * vec2(quake.x + quake.z, quake.y);
  vec4 ripple = vec4(sin(angles.x), cos(angles.x), sin(angles.y), cos(angles.y));
  vec3 color = box;
  #pragma unroll_loop_start
  for (int i = 0; i < 8; i++) {
    #if UNROLLED_LOOP_INDEX < LAYERS
    color = layerOver(color, layerMaps[i], UNROLLED_LOOP_INDEX, plain, ripple);
    #endif
  }
  #pragma unroll_loop_end
  // The bottom face has no clouds.
  return -quake.z > max(abs(quake.x), abs(quake.y))
    ? box
    : color;
}
