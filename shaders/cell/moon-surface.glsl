// A cratered world, worked out for each pixel. Points are on the unit sphere, with north at +Y and
// the middle of the near side at +Z. Detail smaller than `blur` radians is left out, so that
// nothing sparkles.
#include "../lib/hash.glsl"

struct MoonFeatures {
  // Centres, with the radius in radians.
  vec4 maria[MARE_COUNT];
  vec4 craters[CRATER_COUNT];
  // How far each crater's rays reach, in radians. An old one has none.
  float rayReach[CRATER_COUNT];
  float seed;
};

// Highlands have an albedo near 1.
struct MoonSurface {
  vec3 albedo;
  vec3 slope;
};

// What craters add to the ground.
struct CraterMarks {
  vec3 slope;
  float freshRock;
};

// A turn that lines no lattice up with the last one.
const mat3 LATTICE_ROTATION = mat3(
   0.0 ,  0.8 ,  0.6 ,
  -0.8 ,  0.36, -0.48,
  -0.6 , -0.48,  0.64
);
// In crater radii.
const float APRON_END = 1.6;

// 0 before x, 1 after y, and smooth between.
float ramp(vec2 edges, float value) {
  return smoothstep(edges.x, edges.y, value);
}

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
vec2 fractalNoise(vec3 point, float seed, float blur) {
  const vec2 FREQUENCIES = vec2(5.0, 400.0);
  const float LACUNARITY = 2.1;
  const vec2 FIRST_WEIGHTS = vec2(0.5, 0.3);
  const vec2 PERSISTENCE = vec2(0.62, -0.86);
  // In bumps a pixel.
  const vec2 FADE_OUT = vec2(0.4, 0.9);
  vec2 sum = vec2(0.0);
  vec2 weights = FIRST_WEIGHTS;
  for (
    float frequency = FREQUENCIES.x;
    frequency < FREQUENCIES.y && frequency * blur < FADE_OUT.y;
    frequency *= LACUNARITY
  ) {
    point = LATTICE_ROTATION * point;
    sum +=
      weights * valueNoise(point * frequency + seed) * (1.0 - ramp(FADE_OUT, frequency * blur));
    weights *= PERSISTENCE;
  }
  return sum;
}

// How much of the ground is dark lava, from 0 to 1. The maria are metaballs with ragged coasts.
float mareCoverage(vec4 maria[MARE_COUNT], vec3 point, vec2 noise, float blur) {
  const float BAY_FREQUENCY = 11.0;
  const vec2 WARPS = vec2(0.04, 0.035);
  const float FALLOFF = 0.8;
  const float SEA_LEVEL = 0.53;
  const float MAX_DEPTH = 1.15;
  const vec2 COAST_NOISE = vec2(0.5, 0.4);
  const vec2 NEAR_COAST = vec2(0.0, 0.3);
  // By itself, and with the blur.
  const vec2 COAST_WIDTH = vec2(0.36, 1.5);
  vec2 bays = vec2(valueNoise(point * BAY_FREQUENCY), valueNoise(point.yzx * BAY_FREQUENCY));
  point.xy += WARPS.x * bays + WARPS.y * vec2(noise.y, -noise.x);
  float depth = 0.0;
  for (int i = 0; i < MARE_COUNT; i++) {
    vec3 fromCentre = (point - maria[i].xyz) / maria[i].w;
    float radiiSquared = dot(fromCentre, fromCentre);
    depth += 1.0 / (1.0 + FALLOFF * radiiSquared * radiiSquared * sqrt(radiiSquared));
  }
  float raggedDepth = min(depth, MAX_DEPTH) + dot(COAST_NOISE, noise) * ramp(NEAR_COAST, depth);
  float coast = COAST_WIDTH.x + COAST_WIDTH.y * blur;
  return smoothstep(SEA_LEVEL - coast, SEA_LEVEL + coast, raggedDepth);
}

// At `radii` from the centre: a flat floor, a wall that rises, and an apron that falls away.
float craterSlope(float radii) {
  const vec4 WALL = vec4(0.45, 0.85, 0.88, 1.02);
  const vec4 APRON = vec4(0.95, 1.08, 1.05, APRON_END);
  const float APRON_SLOPE = 0.4;
  float wall = ramp(WALL.xy, radii) * (1.0 - ramp(WALL.zw, radii));
  float apron = ramp(APRON.xy, radii) * (1.0 - ramp(APRON.zw, radii));
  return wall - APRON_SLOPE * apron;
}

// A crater's relief shows once it is wider than a pixel.
float resolvedShare(float radiusRad, float blur) {
  const vec2 RADII_PX = vec2(0.7, 2.0);
  return ramp(RADII_PX, radiusRad / blur);
}

// A small crater's brightness: ejecta round a young one, a bright wall and a dark floor.
float smallCraterBrightness(float radii, float youth, float frequency) {
  const vec3 EJECTA_WALL_FLOOR = vec3(0.5, 0.07, -0.03);
  const vec2 IS_YOUNG = vec2(0.9, 1.0);
  const vec2 IS_SMALL = vec2(7.0, 18.0);
  const vec2 EJECTA_EDGE = vec2(0.5, APRON_END);
  const vec2 FLOOR_EDGE = vec2(0.5, 0.8);
  float ejecta =
    ramp(IS_YOUNG, youth) * ramp(IS_SMALL, frequency) * (1.0 - ramp(EJECTA_EDGE, radii));
  return dot(EJECTA_WALL_FLOOR, vec3(ejecta, craterSlope(radii), 1.0 - ramp(FLOOR_EDGE, radii)));
}

// Unnamed craters. Each cell of a lattice holds a ball, and where the surface cuts it is a crater.
CraterMarks smallCraters(vec3 point, float seed, float mare, float blur) {
  const vec2 FREQUENCIES = vec2(4.0, 150.0);
  const float LACUNARITY = 1.2;
  const float LATTICE_SHIFT = 0.37;
  const vec2 FADE_OUT = vec2(0.16, 0.22);
  const vec2 BALL_RADII = vec2(0.2, 0.44);
  // Lava has drowned all but the young and the small.
  const vec2 IS_YOUNG = vec2(0.8, 0.9);
  const vec2 IS_SMALL = vec2(7.0, 16.0);
  // Of an old crater, and of a new one.
  const vec2 STEEPNESS = vec2(0.12, 0.42);

  CraterMarks marks = CraterMarks(vec3(0.0), 0.0);
  mat3 rotation = LATTICE_ROTATION;
  for (
    float frequency = FREQUENCIES.x;
    frequency < FREQUENCIES.y && frequency * blur < FADE_OUT.y;
    frequency *= LACUNARITY
  ) {
    rotation = LATTICE_ROTATION * rotation;
    vec3 up = rotation * point;
    vec3 inLattice = up * frequency + seed + LATTICE_SHIFT * frequency;
    uint bits = skyHash(ivec3(floor(inLattice)));
    vec4 random = skyUnitBytes(bits);
    float ballRadius = mix(BALL_RADII.x, BALL_RADII.y, random.w);
    vec3 fromCentre = fract(inLattice) - mix(vec3(ballRadius), vec3(1.0 - ballRadius), random.xyz);
    float aboveCentre = dot(fromCentre, up);
    if (abs(aboveCentre) >= ballRadius) continue;

    fromCentre -= aboveCentre * up;
    float radius = sqrt(ballRadius * ballRadius - aboveCentre * aboveCentre) / APRON_END;
    float radii = length(fromCentre) / radius;
    float youth = skyUnitFloat(skyHash(bits));
    float survived = mix(1.0, ramp(IS_YOUNG, youth) * ramp(IS_SMALL, frequency), mare);
    float shown =
      resolvedShare(radius, frequency * blur) * (1.0 - ramp(FADE_OUT, frequency * blur)) * survived;
    vec3 outward = fromCentre / max(length(fromCentre), 1e-5) * rotation;
    marks.slope +=
      shown * mix(STEEPNESS.x, STEEPNESS.y, youth * youth) * craterSlope(radii) * outward;
    marks.freshRock += shown * smallCraterBrightness(radii, youth, frequency);
  }
  return marks;
}

// Streaks of ejecta, which merge near the crater. `nearness` runs from 0 at their end to 1.
float craterRays(vec3 bearing, float seed, float nearness, float distancePx, float grain) {
  const vec2 FREQUENCIES = vec2(5.0, 13.0);
  // Broad streaks, fine ones, and the ground's grain.
  const vec3 WEIGHTS = vec3(0.65, 0.5, 0.5);
  const vec2 FINE_FROM_PX = vec2(6.0, 16.0);
  const vec2 THRESHOLDS = vec2(0.35, 0.85);
  const float MERGING = 0.75;
  float broad = valueNoise(bearing * FREQUENCIES.x + seed);
  float fine = valueNoise(bearing * FREQUENCIES.y) * ramp(FINE_FROM_PX, distancePx);
  float threshold = THRESHOLDS.x - MERGING * nearness * nearness * nearness;
  return smoothstep(threshold, THRESHOLDS.y, dot(WEIGHTS, vec3(broad, fine, grain))) * nearness;
}

// The great craters and their rays.
CraterMarks namedCraters(
  vec4 craters[CRATER_COUNT],
  float rayReach[CRATER_COUNT],
  vec3 point,
  float grain,
  float blur
) {
  const float RELIEF_RADII = 1.7;
  const float STEEPNESS = 0.42;
  const float RAGGEDNESS = 0.12;
  const int SEED_STRIDE = 7;
  const vec2 RAYS_FROM_RADII = vec2(1.3, 3.0);
  const vec2 SPOT_EDGE = vec2(0.7, 1.5);
  const float HALO_FALLOFF = 5.0;
  const vec3 RAYS_HALO_SPOT = vec3(0.36, 0.2, 0.8);

  CraterMarks marks = CraterMarks(vec3(0.0), 0.0);
  for (int i = 0; i < CRATER_COUNT; i++) {
    vec3 centre = craters[i].xyz;
    float radius = craters[i].w;
    float away = distance(point, centre);
    if (away > max(rayReach[i], RELIEF_RADII * radius)) continue;
    vec3 outward = (point - centre) / max(away, 1e-5);
    marks.slope +=
      STEEPNESS *
      craterSlope(away / radius + RAGGEDNESS * grain) *
      outward *
      resolvedShare(radius, blur);
    if (rayReach[i] == 0.0) continue;

    vec3 bearing = normalize(cross(outward, centre) + 1e-6);
    float nearness = 1.0 - away / rayReach[i];
    float rays =
      craterRays(bearing, float(SEED_STRIDE * i), nearness, away / blur, grain) *
      ramp(RAYS_FROM_RADII, away / radius);
    float halo = pow(max(nearness, 0.0), HALO_FALLOFF);
    // A spot that is smaller than a pixel spreads, and dims.
    float spotRadius = radius + blur;
    float spot = (1.0 - ramp(SPOT_EDGE, away / spotRadius)) * radius / spotRadius;
    marks.freshRock += dot(RAYS_HALO_SPOT, vec3(rays, halo, spot));
  }
  return marks;
}

MoonSurface moonSurface(MoonFeatures moon, vec3 point, float blur) {
  // Lava that is rich in titanium is darker and bluer.
  const vec3 TITANIUM_LAVA = vec3(0.17, 0.185, 0.21);
  const vec3 PLAIN_LAVA = vec3(0.28, 0.275, 0.275);
  const float LAVA_FREQUENCY = 3.1;
  const float LAVA_SEED = 4.0;
  const vec2 LAVA_BLEND = vec2(-0.6, 0.6);
  const vec3 HIGHLAND = vec3(0.78, 0.775, 0.76);
  const float HIGHLAND_MOTTLING = 0.35;
  // On highland, and on lava.
  const vec2 GRAIN = vec2(0.5, 0.3);
  const vec2 FRESH_ROCK = vec2(1.5, 0.6);

  vec2 noise = fractalNoise(point, moon.seed, blur);
  float mare = mareCoverage(moon.maria, point, noise, blur);
  CraterMarks small = smallCraters(point, moon.seed, mare, blur);
  CraterMarks named = namedCraters(moon.craters, moon.rayReach, point, noise.y, blur);

  float lavaKind = ramp(LAVA_BLEND, valueNoise(point * LAVA_FREQUENCY + LAVA_SEED) + noise.x);
  vec3 lava = mix(TITANIUM_LAVA, PLAIN_LAVA, lavaKind);
  vec3 highland = HIGHLAND * (1.0 - HIGHLAND_MOTTLING * noise.x);
  vec3 rock = mix(highland, lava, mare) * (1.0 + mix(GRAIN.x, GRAIN.y, mare) * noise.y);
  float freshRock = (small.freshRock + named.freshRock) * mix(FRESH_ROCK.x, FRESH_ROCK.y, mare);
  return MoonSurface(rock + freshRock, small.slope + named.slope);
}
