#include "./frame.glsl"

// The share of the key that the clouds let through to the point at `offset` from `eye`.
float skyCloudShadow(SkyCloudShadow shadow, sampler2D shadowMap, vec3 eye, vec3 offset) {
  if (shadow.strength == 0.0) return 1.0;
  // Towards its edge the map gives way to the mean. These are in uv from its middle.
  const vec2 SKY_MAP_FADE = vec2(0.4, 0.49);
  // Above this share of the height of the clouds' top, a point climbs out of their shadow.
  const float SKY_CLEARING_HEIGHT = 0.7;

  float heightM = eye.y + offset.y;
  vec2 onGround = eye.xz - shadow.centre + (offset.xz - shadow.slant * heightM);
  vec2 fromMiddle = onGround * shadow.uvPerM;
  float outside = smoothstep(
    SKY_MAP_FADE.x,
    SKY_MAP_FADE.y,
    max(abs(fromMiddle.x), abs(fromMiddle.y))
  );
  float mapped = textureLod(shadowMap, 0.5 + fromMiddle, 0.0).r;
  float transmittance = mix(mapped, shadow.meanTransmittance, outside);
  float above = smoothstep(SKY_CLEARING_HEIGHT * shadow.cloudTopM, shadow.cloudTopM, heightM);
  return mix(1.0, transmittance, shadow.strength * (1.0 - above));
}
