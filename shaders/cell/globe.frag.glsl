// A round body: a flat disc, or a sphere with a phase. Its own axes are right, up, and to the eye.
#include "./occlusion.glsl"
#ifdef MARE_COUNT
#include "./moon-surface.glsl"
uniform MoonFeatures features;
#endif

struct Globe {
  mat3 skyFromGlobe;
  // Of its angular radius.
  float sinRadius;
  float distanceM;
  // In its own axes.
  vec3 toLight;
};

uniform Globe globe;
uniform vec3 emissive;
uniform float opacity;
// How much of what lies behind it is a skybox.
uniform float skyboxShare;
#ifdef HAS_TEXTURE
uniform sampler2D surfaceMap;
uniform vec2 scroll;
#endif

varying vec3 vOffset;
varying vec3 vClipXyw;

// The normal of the sphere where a ray meets it. `onDisc` is 1 long at the limb.
vec3 sphereNormal(vec3 ray, vec2 onDisc, float sinRadius) {
  vec2 across = onDisc * (-ray.z - sinRadius * sqrt(1.0 - dot(onDisc, onDisc)));
  return vec3(across, sqrt(max(1.0 - dot(across, across), 1e-6)));
}

// Dust follows Lommel and Seeliger's law, so a full moon is as bright at the limb as in the middle.
// A little of Lambert's is mixed in, and more for a crescent.
float dustReflectance(vec3 normal, vec3 toLight) {
  const float MIN_COS_VIEW = 0.12;
  const float LAMBERT_WHEN_FULL = 0.3;
  const float LAMBERT_BY_PHASE = 0.15;
  float cosLight = max(dot(normal, toLight), 0.0);
  float lommelSeeliger = 2.0 * cosLight / (cosLight + max(normal.z, MIN_COS_VIEW));
  return mix(lommelSeeliger, cosLight, LAMBERT_WHEN_FULL + LAMBERT_BY_PHASE * (1.0 - toLight.z));
}

// The night side's glow, as a share of the day side's. Film shows far more of it than a meter does.
float earthshine(vec3 toLight) {
  const float UNDER_FULL_PLANET = 0.004;
  float planetLit = 0.5 - 0.5 * toLight.z;
  return UNDER_FULL_PLANET * planetLit * planetLit;
}

void main() {
  const vec2 TERMINATOR = vec2(-0.04, 0.05);
  // A slope that faces away is hidden by the ground in front of it, so the limb shows little
  // relief.
  const vec2 RELIEF_FADE = vec2(0.05, 0.7);
  const float MAX_FORESHORTENING = 0.1;

  SkyFrame frame = skyReadFrame();
  vec3 direction = normalize(vOffset);
  vec3 ray = direction * globe.skyFromGlobe;
  vec2 onDisc = ray.xy / globe.sinRadius;
  float pixel = max(length(dFdx(onDisc)), length(dFdy(onDisc)));
  float coverage = clamp((1.0 - length(onDisc)) / pixel + 0.5, 0.0, 1.0);
  coverage *= skyCellAboveHorizon(skyCellObject, frame.camera.pixelAngle, direction) * opacity;
  // A pixel on the limb is shaded from a quarter of a pixel inside it.
  onDisc /= max(1.0, length(onDisc) / max(1.0 - 0.25 * pixel, 0.5));
  vec3 normal = sphereNormal(ray, onDisc, globe.sinRadius);

  vec3 albedo = vec3(1.0);
  vec3 reliefNormal = normal;
  #ifdef MARE_COUNT
  MoonSurface surface = moonSurface(
    features,
    normal,
    pixel / sqrt(max(normal.z, MAX_FORESHORTENING))
  );
  albedo = surface.albedo;
  reliefNormal = normalize(
    normal - surface.slope * smoothstep(RELIEF_FADE.x, RELIEF_FADE.y, normal.z)
  );
  #endif
  #if defined(HAS_TEXTURE) && defined(IS_FLAT)
  vec4 texel = texture(surfaceMap, 0.5 + 0.5 * onDisc + scroll);
  albedo = texel.rgb;
  coverage *= texel.a;
  #elif defined(HAS_TEXTURE)
  vec2 uv = 0.5 + vec2(atan(normal.x, normal.z) / SKY_TWO_PI, asin(normal.y) / SKY_PI);
  albedo = texture(surfaceMap, uv + scroll).rgb;
  #endif

  #ifdef IS_FLAT
  float daySide = 1.0;
  float shading = 1.0;
  #else
  float daySide = smoothstep(
    TERMINATOR.x - pixel,
    TERMINATOR.y + pixel,
    dot(normal, globe.toLight)
  );
  float shading =
    daySide * dustReflectance(reliefNormal, globe.toLight) + earthshine(globe.toLight);
  #endif
  vec3 face = skyCellLimit(skyCellObject, emissive * albedo * shading);

  // The sky's own light is in front of the body, and only the stars are behind. A skybox is both,
  // so the night side lets it through.
  vec4 clouds = skyCellClouds(skyCloudMap, vClipXyw.xy / vClipXyw.z, skyCellIsInCube);
  float fogM = skyCellFogM(skyCellObject, frame.air, globe.distanceM);
  SkyScattering beforeGlobe = skyOcclusion(frame, skyViewLut, clouds, direction, fogM);
  SkyScattering beforeDome = skyOcclusion(
    frame,
    skyViewLut,
    clouds,
    direction,
    frame.air.skyDistanceM
  );
  vec3 sky = skyScatter(beforeDome, skyRadiance(skyViewLut, direction));
  vec3 radiance = face * beforeGlobe.transmittance + mix(sky, beforeGlobe.inscatter, skyboxShare);
  gl_FragColor = vec4(radiance, coverage * mix(1.0, daySide, skyboxShare));
  #include <tonemapping_fragment>
  #include <colorspace_fragment>
}
