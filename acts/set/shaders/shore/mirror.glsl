// Reflections from the picture that the scene's mirror image was drawn into.

// Where the mirror's picture holds what a ray from `point` meets, taking that to be 45 m away.
vec2 mirrorUv(mat4 mirrorFromWorld, vec3 point, vec3 view, vec3 normal) {
  const float ASSUMED_DISTANCE_M = 45.0;
  vec3 reflected = reflect(view, normal);
  reflected.y = abs(reflected.y);
  vec3 hit = vec3(point.x, 0.0, point.z) + reflected * ASSUMED_DISTANCE_M;
  vec4 clip = mirrorFromWorld * vec4(hit, 1.0);
  return clip.xy / clip.w;
}

// Rough water smears a reflection up and down. `blur` is a mip level.
vec3 mirroredAt(sampler2D mirror, vec2 uv, float blur) {
  vec2 smear = vec2(0.0, 0.0045 * blur);
  vec3 light = textureLod(mirror, uv + smear, blur).rgb;
  #ifndef DRAFT
  light = 0.5 * (light + textureLod(mirror, uv - smear, blur).rgb);
  #endif
  return light;
}

// 1 inside the mirror's picture, falling to 0 a little outside it.
float withinMirror(vec2 uv) {
  return 1.0 - smoothstep(0.5, 0.62, max(abs(uv.x - 0.5), abs(uv.y - 0.5)));
}

// Schlick's approximation.
float reflectance(float cosTheta, float water, float sea, float ash) {
  // Brighter than true water when seen from above, so that a pool can show the stars.
  const float POOL_F0 = 0.36;
  const float SAND_F0 = 0.03;
  float seaF0 = 0.04 + 0.4 * ash;
  float f0 = mix(POOL_F0, seaF0, sea) * water + SAND_F0;
  return f0 + (1.0 - f0) * pow(1.0 - clamp(cosTheta, 0.0, 1.0), 5.0);
}
