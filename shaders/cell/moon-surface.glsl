// A cratered world, worked out for each pixel. Detail smaller than `blur` radians is left out, so
// nothing sparkles.
#include "../lib/hash.glsl"

// Centres, with the radius in radians.
uniform vec4 maria[MARIA];
uniform vec4 craters[CRATERS];
// How far each crater's rays reach, in radians; 0 for an old one.
uniform float rayReach[CRATERS];
uniform float surfaceSeed;

struct Ground {
  vec3 albedo;
  vec3 slope;
};

// A turn that lines no lattice up with the last one.
const mat3 SKEW = mat3(
   0.0 ,  0.8 ,  0.6 ,
  -0.8 ,  0.36, -0.48,
  -0.6 , -0.48,  0.64
);

// In [-1, 1].
float valueNoise(vec3 point) {
  ivec3 cell = ivec3(floor(point));
  vec3 within = smoothstep(0.0, 1.0, fract(point));
  vec4 face = vec4(0.0);
  for (int z = 0; z < 2; z++) {
    vec4 corners = vec4(
      skyHash01(cell + ivec3(0, 0, z)),
      skyHash01(cell + ivec3(1, 0, z)),
      skyHash01(cell + ivec3(0, 1, z)),
      skyHash01(cell + ivec3(1, 1, z))
    );
    face += corners * (z == 0 ? 1.0 - within.z : within.z);
  }
  vec2 edge = mix(face.xy, face.zw, within.y);
  return mix(edge.x, edge.y, within.x) * 2.0 - 1.0;
}

// The same octaves summed twice: x favours the broad ones, for coasts, and y the fine ones, for
// grain.
vec2 mottle(vec3 point, float blur) {
  vec2 sum = vec2(0.0),
    weight = vec2(0.5, 0.3);
  for (float scale = 5.0; scale < 400.0 && scale * blur < 0.9; scale *= 2.1) {
    point = SKEW * point;
    sum +=
      weight * valueNoise(point * scale + surfaceSeed) * (1.0 - smoothstep(0.4, 0.9, scale * blur));
    weight *= vec2(0.62, -0.86);
  }
  return sum;
}

// The slope of a crater at `x` radii from its centre: a flat floor, a wall, and an apron that ends
// at 1.6.
float craterSlope(float x) {
  return smoothstep(0.45, 0.85, x) * (1.0 - smoothstep(0.88, 1.02, x)) -
  0.4 * smoothstep(0.95, 1.08, x) * (1.0 - smoothstep(1.05, 1.6, x));
}

// How much of the ground is dark lava, from 0 to 1.
float mareAt(vec3 point, vec2 mottling, float blur) {
  float flood = 0.0;
  point +=
    0.04 * vec3(valueNoise(point * 11.0), valueNoise(point.yzx * 11.0), 0.0) +
    0.035 * vec3(mottling.y, -mottling.x, 0.0);
  for (int i = 0; i < MARIA; i++) {
    vec3 apart = (point - maria[i].xyz) / maria[i].w;
    float reach = dot(apart, apart);
    flood += 1.0 / (1.0 + 0.8 * reach * reach * sqrt(reach));
  }
  float shore = 0.36 + 1.5 * blur;
  return smoothstep(
    0.53 - shore,
    0.53 + shore,
    min(flood, 1.15) + (0.5 * mottling.x + 0.4 * mottling.y) * smoothstep(0.0, 0.3, flood)
  );
}

// Unnamed craters, one to a lattice cell and wholly inside it. Gives the slope, and the brightness
// of fresh rock.
vec4 smallCraters(vec3 point, float mare, float blur) {
  vec4 sum = vec4(0.0);
  mat3 turn = SKEW;
  for (float scale = 4.0; scale < 150.0 && scale * blur < 0.22; scale *= 1.2) {
    turn = SKEW * turn;
    vec3 up = turn * point;
    vec3 lattice = up * scale + surfaceSeed + 0.37 * scale;
    ivec3 cell = ivec3(floor(lattice));
    uint bits = skyHash(uint(cell.x) + skyHash(uint(cell.y) + skyHash(uint(cell.z))));
    vec4 dice = vec4(uvec4(bits, bits >> 8u, bits >> 16u, bits >> 24u) & 255u) / 255.0;
    float reach = 0.2 + 0.24 * dice.w;
    vec3 apart = fract(lattice) - mix(vec3(reach), vec3(1.0 - reach), dice.xyz);
    float depth = dot(apart, up);
    if (abs(depth) >= reach) continue;
    apart -= depth * up;
    float radius = sqrt(reach * reach - depth * depth) / 1.6;
    float x = length(apart) / radius;
    float youth = skyUnit(skyHash(bits));
    // Lava has drowned all but the youngest.
    float shown =
      smoothstep(0.7, 2.0, radius / (scale * blur)) *
      (1.0 - smoothstep(0.16, 0.22, scale * blur)) *
      mix(1.0, smoothstep(0.8, 0.9, youth) * smoothstep(7.0, 16.0, scale), mare);
    sum.xyz +=
      shown *
      (0.12 + 0.3 * youth * youth) *
      craterSlope(x) *
      (apart / max(length(apart), 1e-5)) *
      turn;
    float fresh = smoothstep(0.9, 1.0, youth) * smoothstep(7.0, 18.0, scale);
    sum.w +=
      shown *
      (0.5 * fresh * (1.0 - smoothstep(0.5, 1.6, x)) +
        0.07 * craterSlope(x) -
        0.03 * (1.0 - smoothstep(0.5, 0.8, x)));
  }
  return sum;
}

// The great craters and their rays, in the same form.
vec4 namedCraters(vec3 point, float grain, float blur) {
  vec4 sum = vec4(0.0);
  for (int i = 0; i < CRATERS; i++) {
    vec3 apart = point - craters[i].xyz;
    float radius = craters[i].w,
      reach = rayReach[i],
      away = length(apart);
    if (away > max(reach, 1.7 * radius)) continue;
    vec3 outward = apart / max(away, 1e-5);
    sum.xyz +=
      0.42 *
      craterSlope(away / radius + 0.12 * grain) *
      outward *
      smoothstep(0.7, 2.0, radius / blur);
    if (reach == 0.0) continue;
    vec3 bearing = normalize(cross(outward, craters[i].xyz) + 1e-6);
    float streaks =
      0.65 * valueNoise(bearing * 5.0 + float(7 * i)) +
      0.5 * valueNoise(bearing * 13.0) * smoothstep(6.0, 16.0, away / blur);
    float left = 1.0 - away / reach;
    float rays =
      smoothstep(0.35 - 0.75 * left * left * left, 0.85, streaks + 0.5 * grain) *
      left *
      smoothstep(1.3, 3.0, away / radius);
    float spot = radius + blur;
    sum.w +=
      0.36 * rays +
      0.2 * pow(max(left, 0.0), 5.0) +
      0.8 * (1.0 - smoothstep(0.7, 1.5, away / spot)) * radius / spot;
  }
  return sum;
}

// `point` is on the unit sphere, with north at +Y and the middle of the near side at +Z. Highlands
// have an albedo near 1.
Ground moonGround(vec3 point, float blur) {
  vec2 mottling = mottle(point, blur);
  float mare = mareAt(point, mottling, blur);
  vec4 marks = smallCraters(point, mare, blur) + namedCraters(point, mottling.y, blur);
  // Lava rich in titanium is darker and bluer.
  vec3 lava = mix(
    vec3(0.17, 0.185, 0.21),
    vec3(0.28, 0.275, 0.275),
    smoothstep(-0.6, 0.6, valueNoise(point * 3.1 + 4.0) + mottling.x)
  );
  vec3 rock =
    mix(vec3(0.78, 0.775, 0.76) * (1.0 - 0.35 * mottling.x), lava, mare) *
    (1.0 + mix(0.5, 0.3, mare) * mottling.y);
  return Ground(rock + marks.w * mix(1.5, 0.6, mare), marks.xyz);
}
