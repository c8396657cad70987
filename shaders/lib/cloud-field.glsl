#include "./noise.glsl"

uniform vec4 skyDeck;
#define skyDeckBase skyDeck.x
#define skyDeckThickness skyDeck.y
// The weather above which there is cloud.
#define skyDeckThreshold skyDeck.z
// Per metre, in the heart of a cloud.
#define skyDeckExtinction skyDeck.w
// How far the pattern has moved, and its scale.
uniform vec4 skyDrift;
uniform vec4 skyDeckForm;
#define skyDeckClosure skyDeckForm.x
#define skyDeckCover skyDeckForm.y
// Metres over which a cloud's edge thickens.
#define skyDeckEdge skyDeckForm.z
// A thin deck has lower billows.
#define skyDeckRelief skyDeckForm.w

// Every frequency below is a whole number of turns in this many metres.
const float SKY_CLOUD_PERIOD = 32768.0;

// A point of sky space, whose y is its height above the ground, in turns of the pattern.
vec3 skyPatternAt(vec3 point) {
  return (point / skyDrift.w + skyDrift.xyz) / SKY_CLOUD_PERIOD;
}

struct SkyCloud {
  // Roughly, metres inside the cloud. Below 0 it is the distance to one.
  float inside;
  // Metres of cloud overhead, were there no billows.
  float overhead;
  // Above 0 on a billow's crown, and below 0 in a crease.
  float crown;
};

// The cloud at a point, with up to three sizes of billow. `fine` fades the smaller ones out.
SkyCloud skyCloudAt(vec3 point, float octaves, float fine) {
  vec3 place = skyPatternAt(point);
  vec2 weather = skyWeatherAt(place.xz).xy;
  float up = point.y - skyDeckBase;
  float share = max(up, 0.0) / skyDeckThickness;
  float depth = weather.x - skyDeckThreshold;
  float steepness = 1.75 - 0.35 * weather.y;
  float size = skyDrift.w;
  float walls = 430.0 * size * (depth - steepness * share * (0.35 + 0.65 * share));
  // A closed deck hangs in lumps, and a cumulus has a flat base.
  float lumps = mix(0.16, 0.75, skyDeckClosure);
  float relief = size * skyDeckRelief;
  float base = up - (260.0 * lumps - 60.0 * skyDeckClosure * weather.x) * relief - 15.0;
  float top = skyDeckThickness - up - 150.0 * relief;
  SkyCloud cloud = SkyCloud(
    min(walls, top),
    max(0.0, skyDeckThickness * min(1.0, 0.25 + depth / (steepness + 1.0)) - up),
    0.0
  );
  // No billow reaches so far, and the step can be long.
  if (cloud.inside < -420.0 * size) {
    cloud.inside += 140.0 * size;
    return cloud;
  }
  cloud.crown = skyBillow(place * 11.0);
  float billows = 620.0 * cloud.crown;
  if (octaves > 1.0 && fine > 0.0) {
    float middle = skyBillow(place.zyx * 47.0 + cloud.crown * 0.08) * fine;
    billows += 170.0 * middle;
    cloud.crown += 0.55 * middle;
    if (octaves > 2.0) billows += 68.0 * fine * fine * skyBillow(place * 181.0 + middle * 0.15);
  }
  cloud.inside = min(
    min(walls + billows * size, top + billows * relief * 0.5),
    base + billows * relief * lumps
  );
  return cloud;
}

// The mean density between two points, given how far inside each is. Exact for a straight surface,
// so long steps do not band.
float skyCloudBetween(float from, float to, float edge) {
  vec2 ends = vec2(from, to) / edge;
  vec2 ramp = clamp(ends, 0.0, 1.0);
  vec2 sums = 0.5 * ramp * ramp + max(ends - 1.0, 0.0);
  return abs(ends.y - ends.x) < 0.01
    ? ramp.x
    : (sums.y - sums.x) / (ends.y - ends.x);
}
