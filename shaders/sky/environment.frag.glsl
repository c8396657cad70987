// Three faces of one mip level of the environment: the panorama, filtered by the GGX distribution
// of one roughness.
#include "../lib/constants.glsl"

uniform sampler2D panorama;
uniform float firstFace;
uniform float roughness;
uniform int samples;
varying vec2 vClip;
layout(location = 0) out vec4 face0;
layout(location = 1) out vec4 face1;
layout(location = 2) out vec4 face2;

// Two angles, from 0 to 1 for a quarter turn, from the sides of their triangles. The polynomial is
// within 0.1 degrees, and far cheaper than atan.
vec2 quarterTurns(vec2 opposite, vec2 adjacent) {
  vec2 x = (opposite - adjacent) / (opposite + adjacent + 1e-9);
  return 0.5 + x * (0.6337 + x * x * (-0.1838 + 0.0501 * x * x));
}

vec3 samplePanorama(sampler2D map, vec3 direction, float lod) {
  const vec2 UV_PER_QUARTER_TURN = vec2(0.25, 0.5);
  vec2 turns = quarterTurns(abs(direction.zy), vec2(abs(direction.x), length(direction.xz)));
  if (direction.x < 0.0) turns.x = 2.0 - turns.x;
  vec2 scale = mix(UV_PER_QUARTER_TURN, -UV_PER_QUARTER_TURN, lessThan(direction.zy, vec2(0.0)));
  return textureLod(map, 0.5 + scale * turns, lod).rgb;
}

// Filtered importance sampling (Colbert and Krivanek, 2007): each sample reads the mip level whose
// texels are as wide as its part of the distribution.
vec4 prefilter(sampler2D map, vec3 direction, float perceptualRoughness, int sampleCount) {
  const float WIDEST_TEXEL_RAD = 0.4;
  vec3 normal = normalize(direction);
  if (sampleCount == 1) return vec4(samplePanorama(map, normal, 0.0), 1.0);
  vec3 tangent = normalize(cross(normal, vec3(0.0, 1.0, 0.0)));
  vec3 bitangent = cross(normal, tangent);
  float alphaSquared = pow(perceptualRoughness, 4.0);
  float texelRad = SKY_PI / float(textureSize(map, 0).y);
  // Half vectors beyond this share of the distribution reflect below the surface.
  float usableShare = 1.0 / (1.0 + alphaSquared);
  vec2 spoke = vec2(1.0, 0.0);
  vec4 sum = vec4(0.0);
  for (int i = 0; i < sampleCount; i++) {
    float xi = usableShare * (float(i) + 0.5) / float(sampleCount);
    float cosHalfSquared = (1.0 - xi) / (1.0 + (alphaSquared - 1.0) * xi);
    float cosTheta = 2.0 * cosHalfSquared - 1.0;
    float ggxDenominator = cosHalfSquared * (alphaSquared - 1.0) + 1.0;
    float sampleRad =
      ggxDenominator * sqrt(4.0 * SKY_PI * usableShare / (alphaSquared * float(sampleCount)));
    float lod = clamp(log2(sampleRad / texelRad), 0.0, log2(WIDEST_TEXEL_RAD / texelRad));
    vec3 sideways = (tangent * spoke.x + bitangent * spoke.y) * sqrt(1.0 - cosTheta * cosTheta);
    sum += cosTheta * vec4(samplePanorama(map, normal * cosTheta + sideways, lod), 1.0);
    spoke = SKY_GOLDEN_ROTATION * spoke;
  }
  return sum / sum.a;
}

void main() {
  // A cube's faces run +X, -X, +Y, and then -Y, +Z, -Z.
  vec2 p = vClip;
  bool isFirstHalf = firstFace == 0.0;
  vec3 direction0 = isFirstHalf ? vec3(1.0, -p.y, -p.x) : vec3(p.x, -1.0, -p.y);
  vec3 direction1 = isFirstHalf ? vec3(-1.0, -p.y, p.x) : vec3(p.x, -p.y, 1.0);
  vec3 direction2 = isFirstHalf ? vec3(p.x, 1.0, p.y) : vec3(-p.x, -p.y, -1.0);
  face0 = prefilter(panorama, direction0, roughness, samples);
  face1 = prefilter(panorama, direction1, roughness, samples);
  face2 = prefilter(panorama, direction2, roughness, samples);
}
