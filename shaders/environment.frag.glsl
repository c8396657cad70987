// Three faces of one level of the environment: the panorama, blurred by the GGX lobe of one
// roughness.
uniform sampler2D panorama;
uniform float firstFace;
uniform float roughness;
uniform int samples;
varying vec2 vClip;
layout(location = 0) out vec4 face0;
layout(location = 1) out vec4 face1;
layout(location = 2) out vec4 face2;

// An angle from 0 to 1 for a quarter turn, from its two sides. It is within 0.1 degrees, and far
// cheaper than atan.
vec2 quarterTurns(vec2 opposite, vec2 adjacent) {
  vec2 x = (opposite - adjacent) / (opposite + adjacent + 1e-9);
  return 0.5 + x * (0.6337 + x * x * (-0.1838 + 0.0501 * x * x));
}

vec3 lookUp(vec3 direction, float lod) {
  vec2 turns = quarterTurns(abs(direction.zy), vec2(abs(direction.x), length(direction.xz)));
  turns.x = direction.x < 0.0 ? 2.0 - turns.x : turns.x;
  return textureLod(
    panorama,
    0.5 + mix(vec2(0.25, 0.5), vec2(-0.25, -0.5), lessThan(direction.zy, vec2(0.0))) * turns,
    lod
  ).rgb;
}

vec4 filtered(vec3 towards) {
  vec3 normal = normalize(towards);
  if (samples == 1) return vec4(lookUp(normal, 0.0), 1.0);
  vec3 across = normalize(cross(normal, vec3(0.0, 1.0, 0.0)));
  vec3 along = cross(normal, across);
  float alpha2 = pow(roughness, 4.0);
  float texel = 3.14159265 / float(textureSize(panorama, 0).y);
  // Half vectors beyond this share of the lobe reflect below the surface.
  float reach = 1.0 / (1.0 + alpha2);
  vec2 turn = vec2(1.0, 0.0);
  vec4 sum = vec4(0.0);
  for (int i = 0; i < samples; i++) {
    float share = reach * (float(i) + 0.5) / float(samples);
    float cosHalf2 = (1.0 - share) / (1.0 + (alpha2 - 1.0) * share);
    float cosine = 2.0 * cosHalf2 - 1.0;
    // Each sample reads the mip level whose texels are as wide as its part of the lobe (Colbert and
    // Krivanek, 2007).
    float spread = cosHalf2 * (alpha2 - 1.0) + 1.0;
    float width = spread * sqrt(12.566 * reach / (alpha2 * float(samples)));
    vec3 direction =
      normal * cosine + (across * turn.x + along * turn.y) * sqrt(1.0 - cosine * cosine);
    sum +=
      cosine * vec4(lookUp(direction, clamp(log2(width / texel), 0.0, log2(0.4 / texel))), 1.0);
    // The golden angle.
    turn =
      mat2(
        -0.7373688,  0.6754903,
        -0.6754903, -0.7373688
      ) *
      turn;
  }
  return sum / sum.a;
}

void main() {
  vec2 p = vClip;
  bool isFirst = firstFace == 0.0;
  face0 = filtered(isFirst ? vec3(1.0, -p.y, -p.x) : vec3(p.x, -1.0, -p.y));
  face1 = filtered(isFirst ? vec3(-1.0, -p.y, p.x) : vec3(p.x, -p.y, 1.0));
  face2 = filtered(isFirst ? vec3(p.x, 1.0, p.y) : vec3(-p.x, -p.y, -1.0));
}
