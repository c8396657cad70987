// A box or a panorama, and the cloud layers over it. They are combined as they are stored, in
// gamma, as the engines combine them.
#include "../lib/backdrop.glsl"
#include "../lib/occlusion.glsl"
#include "./layers.glsl"

uniform float opacity;
uniform float intensity;
uniform float cloudHeight;
// The cosine and sine of its clockwise turn.
uniform vec2 rotation;
#ifdef HAS_BOX
uniform sampler2D faces[6];
// For each face, the picture's right, its up and its normal.
uniform mat3 faceAxes[6];
#endif
#ifdef HAS_PANORAMA
uniform sampler2D panorama;
#endif
#if LAYER_COUNT > 0
uniform Layer layers[LAYER_COUNT];
uniform sampler2D layerMaps[LAYER_COUNT];
#endif
varying vec2 vClip;

vec3 linearFromGamma(vec3 stored) {
  return sRGBTransferEOTF(vec4(stored, 1.0)).rgb;
}

vec3 gammaFromLinear(vec3 radiance) {
  return sRGBTransferOETF(vec4(radiance, 1.0)).rgb;
}

// Derivatives would show a line where two faces meet.
float mipLevel(float pixelAngle, float texelsPerRad) {
  const float SHARPENING = 0.25;
  return log2(pixelAngle * texelsPerRad) - SHARPENING;
}

// `direction` is in the face's own axes.
vec3 sampleFace(sampler2D face, vec3 direction, float pixelAngle) {
  vec2 uv = 0.5 + vec2(0.5, -0.5) * direction.xy / direction.z;
  return textureLod(face, uv, mipLevel(pixelAngle, 0.5 * float(textureSize(face, 0).x))).rgb;
}

// three's equirectangular layout, with the top row first.
vec3 samplePanorama(sampler2D map, vec3 direction, float pixelAngle) {
  float u = atan(direction.z, direction.x + 1e-9) / SKY_TWO_PI + 0.5;
  float v = acos(clamp(direction.y, -1.0, 1.0)) / SKY_PI;
  return textureLod(
    map,
    vec2(u, v),
    mipLevel(pixelAngle, float(textureSize(map, 0).y) / SKY_PI)
  ).rgb;
}

void main() {
  SkyFrame frame = skyReadFrame();
  float pixelAngle = frame.camera.pixelAngle;
  vec3 view = skyDirectionFromClip(frame.camera, vClip);
  vec3 direction = view;
  direction.xz = view.xz * mat2(rotation, -rotation.y, rotation.x);
  float fogM = min(cloudHeight, frame.air.skyDistanceM);

  vec3 stored = vec3(0.0);
  #ifdef HAS_BOX
  int face = 0;
  vec3 onFace = vec3(0.0);
  for (int i = 0; i < 6; i++) {
    vec3 candidate = direction * faceAxes[i];
    if (candidate.z > onFace.z) {
      onFace = candidate;
      face = i;
    }
  }
  // An array of samplers takes only a constant index.
  if (face == 0) stored = sampleFace(faces[0], onFace, pixelAngle);
  else if (face == 1) stored = sampleFace(faces[1], onFace, pixelAngle);
  else if (face == 2) stored = sampleFace(faces[2], onFace, pixelAngle);
  else if (face == 3) stored = sampleFace(faces[3], onFace, pixelAngle);
  else if (face == 4) stored = sampleFace(faces[4], onFace, pixelAngle);
  else stored = sampleFace(faces[5], onFace, pixelAngle);
  #endif
  #ifdef HAS_PANORAMA
  stored = samplePanorama(panorama, direction, pixelAngle);
  #endif

  #if LAYER_COUNT > 0
  #ifdef IS_WARFORK
  // Warfork fogs the box, and draws the layers over it clear.
  SkyScattering fog = skyFogScattering(frame, skyViewLut, view, fogM);
  fog.inscatter /= max(intensity, 1e-4);
  stored = gammaFromLinear(skyScatter(fog, linearFromGamma(stored)));
  fogM = 0.0;
  #endif
  vec3 inQuake = vec3(direction.x, -direction.z, direction.y);
  vec2 onDome = domeCoordinates(inQuake, cloudHeight);
  vec4 ripple = rippleWaves(inQuake);
  vec3 clouded = stored;
  // The bound is the most stages that a sky may have: three unrolls only a literal.
  #pragma unroll_loop_start
  for (int i = 0; i < 8; i++) {
    #if UNROLLED_LOOP_INDEX < LAYER_COUNT
    clouded = drawLayer(layers[i], layerMaps[i], clouded, onDome, ripple);
    #endif
  }
  #pragma unroll_loop_end
  bool isBottomFace = -inQuake.z > max(abs(inQuake.x), abs(inQuake.y));
  if (!isBottomFace) stored = clouded;
  #endif

  #ifdef IS_LINEAR
  vec3 radiance = clamp(stored, 0.0, SKY_MAX_RADIANCE);
  #else
  vec3 radiance = linearFromGamma(stored);
  #endif
  SkyScattering occlusion = skyOcclusion(
    frame,
    skyViewLut,
    skySampleClouds(skyCloudMap, vClip),
    view,
    fogM
  );
  gl_FragColor = vec4(skyScatter(occlusion, min(radiance * intensity, SKY_MAX_RADIANCE)), opacity);
  #include <tonemapping_fragment>
  #include <colorspace_fragment>
}
