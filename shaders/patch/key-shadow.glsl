// Filters the key's shadow map. The edge has no noise, and fades out towards the map's rim.
// The arguments are those of three's getShadow.
float skyFilterShadow(
  sampler2DShadow map,
  vec2 mapSize,
  float intensity,
  float bias,
  float radius,
  vec4 coord
) {
  const float SKY_MAX_SLOPE = 8.0;
  const float SKY_SLOPE_BIAS_TEXELS = 1.2;
  // From the middle of the map, in uv.
  const vec2 SKY_RIM_FADE = vec2(0.44, 0.5);
  // Taps lie in rings of four. Each ring is turned by 34 degrees from the last.
  const float SKY_MAX_RINGS = 4.0;
  const vec2 SKY_FIRST_TAP = vec2(0.5, 0.2);
  const mat2 SKY_RING_ROTATION = mat2(
     0.825,  0.565,
    -0.565,  0.825
  );

  if (intensity == 0.0) return 1.0;
  // Each tap follows the surface's own slope in the map, so a grazing key needs no bias that would
  // lift shadows off their casters.
  vec3 normal = cross(dFdx(coord.xyz), dFdy(coord.xyz));
  vec2 depthPerUv = -normal.xy * normal.z / (normal.z * normal.z + 1e-36);
  vec2 depthPerTexel = clamp(depthPerUv, -SKY_MAX_SLOPE, SKY_MAX_SLOPE) / mapSize;
  #ifdef SKY_CASTS_ON_ITSELF
  bias -= SKY_SLOPE_BIAS_TEXELS * (abs(depthPerTexel.x) + abs(depthPerTexel.y));
  #endif
  #ifdef USE_REVERSED_DEPTH_BUFFER
  bias = -bias;
  #endif
  vec3 centre = vec3(coord.xy, coord.z + bias);
  vec3 fromMiddle = abs(centre - 0.5);
  float outermost = max(fromMiddle.x, max(fromMiddle.y, fromMiddle.z));
  intensity *= 1.0 - smoothstep(SKY_RIM_FADE.x, SKY_RIM_FADE.y, outermost);
  if (intensity == 0.0) return 1.0;

  float rings = min(SKY_MAX_RINGS, ceil(radius / 2.0 + 1e-3));
  float litTaps = 0.0;
  vec2 spoke = SKY_FIRST_TAP * radius / rings;
  for (float ring = 1.0; ring <= SKY_MAX_RINGS; ring++) {
    // For Direct3D 11, ANGLE reads `texture` with no gradients only in a loop that has a break. On
    // a shadow sampler, textureLod takes gradients there anyway, and textureGrad is slow elsewhere.
    if (ring > rings) break;
    vec2 along = spoke * ring;
    vec2 across = vec2(-along.y, along.x);
    vec3 tap = vec3(along / mapSize, dot(along, depthPerTexel));
    vec3 crossTap = vec3(across / mapSize, dot(across, depthPerTexel));
    litTaps += texture(map, centre + tap) + texture(map, centre - tap);
    litTaps += texture(map, centre + crossTap) + texture(map, centre - crossTap);
    spoke = SKY_RING_ROTATION * spoke;
  }
  return mix(1.0, litTaps / (4.0 * rings), intensity);
}
