// Goes just before a lit material's main. It wraps three's lighting functions by macros, so that no
// chunk is rewritten, and knows the sky's lights from the host's by their values.
bool skyIsSame(vec3 a, vec3 b) {
  return all(lessThanEqual(abs(a - b), 1e-4 * b));
}

#if NUM_DIR_LIGHTS > 0
bool skyLitByKey = false;

void skyDirectionalLight(const DirectionalLight source, out IncidentLight light) {
  getDirectionalLightInfo(source, light);
  skyLitByKey = skyIsSame(source.color, skyKeyLight);
  #ifdef SKY_CLOUDED
  if (skyLitByKey) light.color *= skyCloudShade(skyOffsetOf(vSkyViewPosition));
  #endif
}
#define getDirectionalLightInfo skyDirectionalLight

#if defined(USE_SHADOWMAP) && defined(SHADOWMAP_TYPE_PCF) && NUM_DIR_LIGHT_SHADOWS > 0
// The key's shadow has no noise in its edge, and fades out towards the rim of its map.
float skyShadow(
  sampler2DShadow map,
  vec2 size,
  float intensity,
  float bias,
  float radius,
  vec4 coord
) {
  // A software renderer runs both sides of a branch, so three's filter is compiled only if another
  // light has a shadow.
  #if NUM_DIR_LIGHT_SHADOWS > 1 || NUM_SPOT_LIGHT_SHADOWS > 0 || NUM_SUN_LIGHT_SHADOWS > 0
  if (!skyLitByKey) return getShadow(map, size, intensity, bias, radius, coord);
  #endif
  if (intensity == 0.0) return 1.0;
  // Each tap follows the surface's own slope in the map, so a grazing key needs no bias that would
  // lift shadows off their casters.
  vec3 normal = cross(dFdx(coord.xyz), dFdy(coord.xyz));
  vec2 slope = clamp(-normal.xy * normal.z / (normal.z * normal.z + 1e-36), -8.0, 8.0) / size;
  #ifdef SKY_CASTS_ON_ITSELF
  bias -= 1.2 * (abs(slope.x) + abs(slope.y));
  #endif
  #ifdef USE_REVERSED_DEPTH_BUFFER
  bias = -bias;
  #endif
  vec3 at = vec3(coord.xy, coord.z + bias);
  vec3 fromMiddle = abs(at - 0.5);
  intensity *= 1.0 - smoothstep(0.44, 0.5, max(fromMiddle.x, max(fromMiddle.y, fromMiddle.z)));
  if (intensity == 0.0) return 1.0;
  float rings = min(4.0, ceil(radius / 2.0 + 1e-3));
  float lit = 0.0;
  vec2 arm = vec2(0.5, 0.2) * radius / rings;
  for (float ring = 1.0; ring <= rings; ring++) {
    vec2 a = arm * ring;
    vec2 b = vec2(-a.y, a.x);
    vec3 one = vec3(a / size, dot(a, slope));
    vec3 other = vec3(b / size, dot(b, slope));
    lit +=
      textureLod(map, at + one, 0.0) +
      textureLod(map, at - one, 0.0) +
      textureLod(map, at + other, 0.0) +
      textureLod(map, at - other, 0.0);
    arm =
      mat2(
         0.825,  0.565,
        -0.565,  0.825
      ) *
      arm;
  }
  return mix(1.0, 0.25 * lit / rings, intensity);
}
#define getShadow skyShadow
#endif
#endif

// Sky_ambient is the whole of the sky's light. It is handed to three as the environment's
// irradiance, in place of the cube's.
vec3 skyEnvironmentIrradiance = vec3(0.0);
#if defined(SKY_SCENE_ENVIRONMENT) && defined(USE_ENVMAP)
#define skyReflects (skyOwnsEnvironment > 0.0)
#else
#define skyReflects false
#endif
#define getIBLIrradiance(normal)                                                                   \
  (skyReflects                                                                                     \
    ? skyEnvironmentIrradiance                                                                     \
    : getIBLIrradiance(normal))

#if NUM_HEMI_LIGHTS > 0
HemisphereLight skyReflected = HemisphereLight(vec3(0.0, 1.0, 0.0), vec3(0.0), vec3(0.0));

vec3 skyHemisphereLight(const HemisphereLight source, const vec3 normal) {
  vec3 irradiance = getHemisphereLightIrradiance(source, normal);
  if (!skyIsSame(source.skyColor, skyAmbient)) return irradiance;
  vec3 facing = normalize(skyOffsetOf(normal));
  irradiance *=
    1.0 +
    skyAmbientLean *
      dot(facing.xz, skySunDirection.xz) *
      inversesqrt(dot(skySunDirection.xz, skySunDirection.xz) + 0.01);
  #ifdef SKY_CLOUDED
  if (skyFlashLight.b > 0.0)
    irradiance +=
      skyFlashLight *
      (0.55 +
        0.45 * dot(facing, normalize(skyFlashPlace - skyEye - skyOffsetOf(vSkyViewPosition))));
  #endif
  if (!skyReflects) return irradiance;
  skyReflected = source;
  skyEnvironmentIrradiance = irradiance;
  return vec3(0.0);
}
#define getHemisphereLightIrradiance skyHemisphereLight
// From 0.188 three also mirrors a hemisphere light, which the environment has already done.
#define getIndirectLightRadiance(towards, normal, roughness)                                       \
  max(                                                                                             \
    vec3(0.0),                                                                                     \
    getIndirectLightRadiance(towards, normal, roughness) -                                         \
      getHemisphereLightRadiance(                                                                  \
        skyReflected,                                                                              \
        normalize(mix(towards, normal, pow4(roughness))),                                          \
        roughness                                                                                  \
      )                                                                                            \
  )
#endif
