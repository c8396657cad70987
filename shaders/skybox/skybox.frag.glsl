// A box or a panorama, and the cloud layers over it. They are combined as stored, in gamma, as the
// engines combine them.
#include "../lib/backdrop.glsl"
#include "../lib/veil.glsl"

uniform float opacity;
uniform float intensity;
uniform float height;
// The cosine and sine of its clockwise turn.
uniform vec2 turn;
varying vec2 vClip;

vec3 linearOf(vec3 stored) {
  return sRGBTransferEOTF(vec4(stored, 1.0)).rgb;
}
vec3 storedOf(vec3 light) {
  return sRGBTransferOETF(vec4(light, 1.0)).rgb;
}

// The mip level for a picture that has `texels` to the radian. Derivatives would show a line where
// two faces meet.
float levelFor(float texels) {
  return log2(skyPixelAngle * texels) - 0.25;
}

#ifdef BOX
uniform sampler2D faces[6];
// For each face, the picture's right, its up and its normal.
uniform mat3 faceAxes[6];

vec3 faceAt(sampler2D face, vec3 on) {
  return textureLod(
    face,
    0.5 + vec2(0.5, -0.5) * on.xy / on.z,
    levelFor(0.5 * float(textureSize(face, 0).x))
  ).rgb;
}

vec3 boxAt(vec3 direction) {
  int nearest = 0;
  vec3 on = vec3(0.0);
  for (int i = 0; i < 6; i++) {
    vec3 each = direction * faceAxes[i];
    if (each.z > on.z) {
      on = each;
      nearest = i;
    }
  }
  if (nearest == 0) return faceAt(faces[0], on);
  if (nearest == 1) return faceAt(faces[1], on);
  if (nearest == 2) return faceAt(faces[2], on);
  if (nearest == 3) return faceAt(faces[3], on);
  if (nearest == 4) return faceAt(faces[4], on);
  return faceAt(faces[5], on);
}
#endif

#ifdef PANORAMA
uniform sampler2D panorama;

// three's equirectangular layout, with the top row first.
vec3 panoramaAt(vec3 direction) {
  vec2 uv = vec2(
    atan(direction.z, direction.x + 1e-9) / 6.2831853 + 0.5,
    acos(clamp(direction.y, -1.0, 1.0)) / 3.1415927
  );
  return textureLod(panorama, uv, levelFor(float(textureSize(panorama, 0).y) / 3.1415927)).rgb;
}
#endif

#if LAYERS > 0
#include "./layers.glsl"
#endif

void main() {
  vec3 view = skyDirectionAt(vClip);
  vec3 direction = vec3(
    turn.x * view.x + turn.y * view.z,
    view.y,
    turn.x * view.z - turn.y * view.x
  );
  float airMetres = min(height, skyDistance);
  vec3 stored = vec3(0.0);
  #ifdef BOX
  stored = boxAt(direction);
  #endif
  #ifdef PANORAMA
  stored = panoramaAt(direction);
  #endif
  #if LAYERS > 0
  #ifdef WARFORK
  // Warfork fogs the box, and draws the layers over it clear.
  stored = storedOf(
    mix(
      skyFogColor(view, skyHorizon(view)) / max(intensity, 1e-4),
      linearOf(stored),
      skyFogKept(view, airMetres)
    )
  );
  airMetres = 0.0;
  #endif
  stored = layersOver(stored, direction);
  #endif
  #ifdef IS_LINEAR
  vec3 light = clamp(stored, 0.0, 30000.0);
  #else
  vec3 light = linearOf(stored);
  #endif
  SkyAir veil = skyVeilAt(view, vClip, airMetres);
  gl_FragColor = vec4(min(light * intensity, 30000.0) * veil.kept + veil.added, opacity);
  #include <tonemapping_fragment>
  #include <colorspace_fragment>
}
