// Goes just before a lit material's main. It wraps three's lighting functions by macros, so that no
// chunk is rewritten. The wrappers must keep three's signatures, so they read the frame themselves.
#include "../lib/cloud-shadow.glsl"

// three takes the lights of each kind in turn. These count which it has reached, from 1.
int skyDirectionalNumber = 0;
int skyHemisphereNumber = 0;

// How the ambient differs from an even hemisphere's on a surface that faces `normal`.
vec3 skyAmbientGain(SkyLights lights, vec3 normal) {
  // Under a sun that is nearly overhead no side is sunward.
  const float SKY_ZENITH_SOFTENING = 0.01;
  vec2 toSun = lights.sunDirection.xz;
  float sunward = dot(normal.xz, toSun) * inversesqrt(dot(toSun, toSun) + SKY_ZENITH_SOFTENING);
  return 1.0 + lights.ambientSunwardGain * sunward;
}

// Lightning lights the clouds all round, so it reaches even the side that faces away.
vec3 skyFlashOn(SkyLights lights, vec3 position, vec3 normal) {
  const float SKY_FLASH_DIRECTNESS = 0.45;
  float facing = dot(normal, normalize(lights.flashPosition - position));
  return lights.flashIrradiance * mix(1.0, facing, SKY_FLASH_DIRECTNESS);
}

#if NUM_DIR_LIGHTS > 0
// Whether the light that three is working on is the key.
bool skyIsKey = false;

void skyDirectionalLightInfo(const DirectionalLight source, out IncidentLight light) {
  SkyFrame frame = skyReadFrame();
  getDirectionalLightInfo(source, light);
  skyDirectionalNumber = skyDirectionalNumber % NUM_DIR_LIGHTS + 1;
  skyIsKey = float(skyDirectionalNumber) == frame.camera.keyNumber;
  #ifdef SKY_HAS_CLOUDS
  if (skyIsKey) {
    #ifdef SKY_NO_CLOUD_SHADOW_MAP
    light.color *= mix(1.0, frame.cloudShadow.meanTransmittance, frame.cloudShadow.strength);
    #else
    vec3 offset = skyOffsetFromView(frame.camera, vSkyViewPosition);
    light.color *= skyCloudShadow(frame.cloudShadow, skyCloudShadowMap, frame.camera.eye, offset);
    #endif
  }
  #endif
}
#define getDirectionalLightInfo skyDirectionalLightInfo

#if defined(USE_SHADOWMAP) && defined(SHADOWMAP_TYPE_PCF) && NUM_DIR_LIGHT_SHADOWS > 0
#include "./key-shadow.glsl"

float skyShadow(
  sampler2DShadow map,
  vec2 mapSize,
  float intensity,
  float bias,
  float radius,
  vec4 coord
) {
  // A software renderer runs both sides of a branch, so three's filter is compiled only if another
  // light has a shadow.
  #if NUM_DIR_LIGHT_SHADOWS > 1 || NUM_SPOT_LIGHT_SHADOWS > 0 || NUM_SUN_LIGHT_SHADOWS > 0
  if (!skyIsKey) return getShadow(map, mapSize, intensity, bias, radius, coord);
  #endif
  return skyFilterShadow(map, mapSize, intensity, bias, radius, coord);
}
#define getShadow skyShadow
#endif
#endif

// Sky_ambient is the whole of the sky's light. It is handed to three as the environment's
// irradiance, in place of the cube's.
vec3 skyEnvironmentIrradiance = vec3(0.0);

bool skyReflectsOurEnvironment() {
  #if defined(SKY_USES_SCENE_ENVIRONMENT) && defined(USE_ENVMAP)
  return skyReadFrame().lights.ownsEnvironment > 0.0;
  #else
  return false;
  #endif
}
#define getIBLIrradiance(normal)                                                                   \
  (skyReflectsOurEnvironment()                                                                     \
    ? skyEnvironmentIrradiance                                                                     \
    : getIBLIrradiance(normal))

#if NUM_HEMI_LIGHTS > 0
// Sky_ambient, once it is known that the environment stands in for it.
HemisphereLight skyReplacedLight = HemisphereLight(vec3(0.0, 1.0, 0.0), vec3(0.0), vec3(0.0));

vec3 skyHemisphereIrradiance(const HemisphereLight source, const vec3 viewNormal) {
  SkyFrame frame = skyReadFrame();
  vec3 irradiance = getHemisphereLightIrradiance(source, viewNormal);
  skyHemisphereNumber = skyHemisphereNumber % NUM_HEMI_LIGHTS + 1;
  if (float(skyHemisphereNumber) != frame.camera.ambientNumber) return irradiance;
  vec3 normal = normalize(skyOffsetFromView(frame.camera, viewNormal));
  irradiance *= skyAmbientGain(frame.lights, normal);
  #ifdef SKY_HAS_CLOUDS
  if (frame.lights.flashIrradiance.b > 0.0) {
    vec3 position = frame.camera.eye + skyOffsetFromView(frame.camera, vSkyViewPosition);
    irradiance += skyFlashOn(frame.lights, position, normal);
  }
  #endif
  if (!skyReflectsOurEnvironment()) return irradiance;
  skyReplacedLight = source;
  skyEnvironmentIrradiance = irradiance;
  return vec3(0.0);
}
#define getHemisphereLightIrradiance skyHemisphereIrradiance

// From 0.188 three also mirrors a hemisphere light, which the environment has already done.
#define getIndirectLightRadiance(towards, normal, roughness)                                       \
  max(                                                                                             \
    vec3(0.0),                                                                                     \
    getIndirectLightRadiance(towards, normal, roughness) -                                         \
      getHemisphereLightRadiance(                                                                  \
        skyReplacedLight,                                                                          \
        normalize(mix(towards, normal, pow4(roughness))),                                          \
        roughness                                                                                  \
      )                                                                                            \
  )
#endif
