// Rock, driftwood and hide: noise that gives a surface its colour and its bumps, wet at the foot
// and ashen on top.
#include "./story.glsl"

// The noise's turns a metre across and up, and the height of its bumps in metres.
uniform vec3 weathering;
// Where the noise is read: in the world for a rock, along the grain for a log.
varying vec3 vPattern;

#ifdef IN_FRAGMENT
void weather(inout vec3 albedo, inout float roughness, inout vec3 normal, inout vec3 glow) {
  vec3 place = vPattern * weathering.xyx;
  vec4 noise =
    0.7 *
    (grainAt(place.xy + 0.31 * place.z) +
      grainAt(place.zy * vec2(0.9, 1.1) + 0.23 * place.x + 0.5));
  float height = weathering.z * (noise.y - 0.12 * max(noise.z, 0.0));
  vec3 across = cross(dFdy(-vViewPosition), normal);
  vec3 along = cross(normal, dFdx(-vViewPosition));
  float area = dot(dFdx(-vViewPosition), across);
  normal = normalize(
    normal * abs(area) - sign(area) * (dFdx(height) * across + dFdy(height) * along) + 1e-12
  );

  vec3 facing = normal * mat3(viewMatrix);
  float wet = smoothstep(0.2, 0.03, vPlace.y + 0.025 * noise.x);
  albedo *=
    clamp(
      1.1 + 0.22 * noise.x + 0.22 * noise.y + 0.12 * noise.w - 0.3 * max(noise.z, 0.0),
      0.15,
      2.0
    ) *
    (1.0 - 0.55 * wet);
  albedo = mix(
    albedo * (1.0 - 0.6 * ash),
    ASH,
    ash * smoothstep(0.4, 0.9, facing.y + 0.1 * noise.w)
  );
  roughness = mix(roughness, 0.35, wet);
  glow = albedo * fireGlow(vPlace) * max(0.0, 0.25 - facing.z);
}
#endif
