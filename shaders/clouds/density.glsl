// The shape of the deck, as a rough signed distance. A point's y is its height above the ground.
#include "./constants.ts"
#include "../lib/billows.glsl"

struct Deck {
  float baseM;
  float thicknessM;
  // There is cloud where the weather map is above this.
  float threshold;
  // In the heart of a cloud.
  float extinctionPerM;
  // The size of the pattern, and how far it has moved, in metres at a scale of 1.
  float scale;
  vec3 driftM;
  // The share of the sky that it hides, and how far it has closed into an overcast.
  float cover;
  float closure;
  // The distance over which a cloud's edge thickens.
  float edgeWidthM;
  // A thin deck has lower billows: from 0.35 to 1.
  float relief;
};

struct CloudSample {
  // Roughly, the distance into a cloud. Below 0 it is the distance to one.
  float insideM;
  // The cloud overhead, were there no billows.
  float overheadM;
  // Above 0 on a billow's crown, and below 0 in a crease.
  float crown;
};

// A point of sky space, in periods of the pattern. Every frequency is a whole number, so it tiles.
vec3 patternPosition(Deck deck, vec3 point) {
  return (point / deck.scale + deck.driftM) / CLOUD_PERIOD_M;
}

// Four fields with a mean of 0 and a deviation of 1: where clouds stand, how tall they grow, and
// two of fine fibres.
vec4 sampleWeather(sampler2D weatherMap, vec2 position) {
  return textureLod(weatherMap, position, 0.0);
}

// The metres by which up to three sizes of billow push a cloud's surface out, and in y their
// crown. `detail` fades the smaller sizes out.
vec2 cloudBillows(sampler3D billowNoise, vec3 position, float octaves, float detail) {
  const vec3 FREQUENCIES = vec3(11.0, 47.0, 181.0);
  const vec3 AMPLITUDES_M = vec3(620.0, 170.0, 68.0);
  // How far each size is bent by the one before.
  const vec2 WARP = vec2(0.08, 0.15);
  const float MIDDLING_CROWN = 0.55;
  float crown = sampleBillows(billowNoise, position * FREQUENCIES.x);
  float pushM = AMPLITUDES_M.x * crown;
  if (octaves > 1.0 && detail > 0.0) {
    float middling =
      sampleBillows(billowNoise, position.zyx * FREQUENCIES.y + crown * WARP.x) * detail;
    pushM += AMPLITUDES_M.y * middling;
    crown += MIDDLING_CROWN * middling;
    if (octaves > 2.0) {
      float fine = sampleBillows(billowNoise, position * FREQUENCIES.z + middling * WARP.y);
      pushM += AMPLITUDES_M.z * detail * detail * fine;
    }
  }
  return vec2(pushM, crown);
}

// A cloud is where a point is within its walls, over its base and under its top.
CloudSample sampleCloud(
  Deck deck,
  sampler2D weatherMap,
  sampler3D billowNoise,
  vec3 point,
  float octaves,
  float detail
) {
  // Walls: the metres that one deviation of the weather moves them, and the deviations by which
  // they lean in from base to top, on average and with the weather.
  const float WALL_M = 430.0;
  const vec2 TAPER = vec2(1.75, -0.35);
  const float TAPER_AT_BASE = 0.35;
  // How much the billows shape the base: a cumulus is flat, and a closed deck hangs in lumps.
  const vec2 BASE_LUMPS = vec2(0.16, 0.75);
  // Base and top are drawn in, to leave the billows room within the deck.
  const float BASE_INSET_M = 260.0;
  const float BASE_MARGIN_M = 15.0;
  const float BASE_SAG_M = 60.0;
  const float TOP_INSET_M = 150.0;
  const float TOP_LUMPS = 0.5;
  // The share of the deck's thickness that a cloud has at its walls.
  const float RIM_HEIGHT = 0.25;
  // No billow reaches past the first of these. Beyond it, the second is a safe allowance for them.
  const vec2 BILLOW_REACH_M = vec2(420.0, 140.0);

  vec3 position = patternPosition(deck, point);
  vec2 weather = sampleWeather(weatherMap, position.xz).xy;
  float aboveBaseM = point.y - deck.baseM;
  float heightShare = max(aboveBaseM, 0.0) / deck.thicknessM;
  float excess = weather.x - deck.threshold;
  float taper = TAPER.x + TAPER.y * weather.y;
  float leanedIn = taper * heightShare * (TAPER_AT_BASE + (1.0 - TAPER_AT_BASE) * heightShare);
  float wallsM = WALL_M * deck.scale * (excess - leanedIn);

  float lumps = mix(BASE_LUMPS.x, BASE_LUMPS.y, deck.closure);
  float relief = deck.scale * deck.relief;
  float baseInsetM = (BASE_INSET_M * lumps - BASE_SAG_M * deck.closure * weather.x) * relief;
  float baseM = aboveBaseM - baseInsetM - BASE_MARGIN_M;
  float topM = deck.thicknessM - aboveBaseM - TOP_INSET_M * relief;

  float cloudHeightM = deck.thicknessM * min(1.0, RIM_HEIGHT + excess / (taper + 1.0));
  CloudSample cloud = CloudSample(min(wallsM, topM), max(0.0, cloudHeightM - aboveBaseM), 0.0);
  if (cloud.insideM < -BILLOW_REACH_M.x * deck.scale) {
    cloud.insideM += BILLOW_REACH_M.y * deck.scale;
    return cloud;
  }
  vec2 billows = cloudBillows(billowNoise, position, octaves, detail);
  wallsM += billows.x * deck.scale;
  topM += billows.x * relief * TOP_LUMPS;
  baseM += billows.x * relief * lumps;
  return CloudSample(min(min(wallsM, topM), baseM), cloud.overheadM, billows.y);
}

// The mean density, from 0 to 1, between two points that are so far inside a cloud. It is exact for
// a flat surface, so long steps do not band.
float meanDensity(float fromInsideM, float toInsideM, float edgeWidthM) {
  vec2 ends = vec2(fromInsideM, toInsideM) / edgeWidthM;
  vec2 densities = clamp(ends, 0.0, 1.0);
  vec2 integrals = 0.5 * densities * densities + max(ends - 1.0, 0.0);
  float span = ends.y - ends.x;
  return abs(span) < 0.01
    ? densities.x
    : (integrals.y - integrals.x) / span;
}
