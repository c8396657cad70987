// What the vertex shader of every particle is told. docs/emitters.md describes the settings.
// Lengths are in metres, and all but the keyed ones already hold the emitter's scale.
#include "./layout.ts"

struct Emitter {
  float scale;
  float shortestLife;
  float longestLife;
  // The level direction that the shape's azimuth names.
  vec3 bearing;
  int siteSeed;
  float siteRadius;
  float pointCount;
  float frontSpeed;
  float gravity;
  float buoyancy;
  float drag;
  float windShare;
  float turbulence;
  float eddyRadPerM;
  float eddyRadPerS;
  float fadeIn;
  float fadeOut;
  float spinRadPerS;
  float tumbleRadPerS;
  float airShare;
  float sizeSpread;
  float aspect;
  float stretch;
  float twinkle;
  float billow;
  float churn;
};

// What changes with each tick. Times and the wind's travel are from the start of the birth table.
struct Clock {
  float now;
  // The oldest particle that may be alive.
  float firstOrdinal;
  int sliceCount;
  vec2 windTravel;
  vec2 windVelocity;
  vec3 eddyPhases;
};
