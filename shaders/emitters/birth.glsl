// Finds a particle in the table that src/rig/emitters/birth-table.ts keeps.
#include "../lib/hash.glsl"

struct Birth {
  // Its index in its bucket, from a start that differs with each bucket.
  uint serial;
  uint seed;
  float time;
  // As they were at that time, with the emitter's scale.
  KeyedValues keyed;
};

vec4 sliceTexel(highp sampler2D table, int slice, int texel) {
  const int SLICE_TEXELS = HEADER_TEXELS + 2 * KEYED_TEXELS;
  ivec2 sliceStart = ivec2(slice % SLICES_PER_ROW * SLICE_TEXELS, slice / SLICES_PER_ROW);
  return texelFetch(table, sliceStart + ivec2(texel, 0), 0);
}

SliceHeader readHeader(highp sampler2D table, int slice) {
  vec4 texels[HEADER_TEXELS];
  for (int i = 0; i < HEADER_TEXELS; i++) texels[i] = sliceTexel(table, slice, i);
  return unpackHeader(texels);
}

// The keyed values at a time within a slice.
KeyedValues readKeyed(highp sampler2D table, int slice, SliceHeader header, float time) {
  float along = clamp((time - header.start) / max(header.duration, 1e-9), 0.0, 1.0);
  vec4 texels[KEYED_TEXELS];
  for (int i = 0; i < KEYED_TEXELS; i++) {
    vec4 atStart = sliceTexel(table, slice, HEADER_TEXELS + i);
    vec4 atEnd = sliceTexel(table, slice, HEADER_TEXELS + KEYED_TEXELS + i);
    texels[i] = mix(atStart, atEnd, along);
  }
  return unpackKeyed(texels);
}

// A binary search for the last slice whose `field`, which ascends, is at most `value`.
int findSlice(highp sampler2D table, int sliceCount, int field, float value) {
  int low = 0;
  for (int span = sliceCount; span > 1; span -= span / 2) {
    if (sliceTexel(table, low + span / 2, field / 4)[field % 4] <= value) low += span / 2;
  }
  return low;
}

vec2 windTravelAt(highp sampler2D table, int sliceCount, float time) {
  int slice = findSlice(table, sliceCount, SLICE_START, time);
  return readKeyed(table, slice, readHeader(table, slice), time).windTravel;
}

// `ordinal` counts the table's particles, oldest first.
Birth findBirth(highp sampler2D table, int sliceCount, float ordinal, float scale) {
  int slice = findSlice(table, sliceCount, SLICE_ORDINAL, ordinal);
  SliceHeader header = readHeader(table, slice);
  float indexInSlice = ordinal - header.ordinal;
  float time = header.firstBirth + indexInSlice * header.interval;
  uint serial = uint(header.indexInBucket + indexInSlice) + skyHash(uint(header.bucketSeed));
  KeyedValues keyed = readKeyed(table, slice, header, time);
  keyed.size *= scale;
  keyed.velocity *= scale;
  keyed.extent *= scale;
  keyed.spread *= scale;
  keyed.outward *= scale;
  return Birth(serial, skyHash(serial), time, keyed);
}
