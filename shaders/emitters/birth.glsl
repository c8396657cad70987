// Finds a particle in the table that src/rig/emitters/birth-table.ts keeps. Times are seconds from
// the table's start.
#include "../lib/hash.glsl"

uniform highp sampler2D birthMap;
// Now, the first particle that may be alive, and the slices in the table.
uniform vec4 clock;
uniform float scale;

const int SLICES_A_ROW = 16;

// The keyed values as they were at the birth.
struct Birth {
  uint bits;
  // Its index in its bucket, from a start that differs with each bucket.
  uint turn;
  float time;
  vec3 position;
  float size;
  vec3 velocity;
  float opacity;
  vec3 color;
  float glow;
  vec3 extent;
  float sites;
  vec2 blown;
  float spread;
  float outward;
};

vec4 sliceTexel(int slice, int texel) {
  return texelFetch(birthMap, ivec2(slice % SLICES_A_ROW * 12 + texel, slice / SLICES_A_ROW), 0);
}

vec4 keyedTexel(int slice, int texel, float along) {
  return mix(sliceTexel(slice, 2 + texel), sliceTexel(slice, 7 + texel), along);
}

// The last slice at which one of the table's ascending columns is at most `value`.
int findSlice(int texel, int component, float value) {
  int low = 0;
  for (int span = int(clock.z); span > 1; span -= span / 2) {
    if (sliceTexel(low + span / 2, texel)[component] <= value) low += span / 2;
  }
  return low;
}

float alongSlice(vec4 times, float time) {
  return clamp((time - times.z) / max(times.w, 1e-9), 0.0, 1.0);
}

// How far the wind had blown by a time.
vec2 blownBy(float time) {
  int slice = findSlice(1, 2, time);
  return keyedTexel(slice, 4, alongSlice(sliceTexel(slice, 1), time)).xy;
}

// `nth` counts the particles that may be alive, oldest first.
Birth birthOf(int nth) {
  float ordinal = clock.y + float(nth);
  int slice = findSlice(0, 0, ordinal);
  vec4 head = sliceTexel(slice, 0);
  vec4 times = sliceTexel(slice, 1);
  float within = ordinal - head.x;
  float time = times.x + within * times.y;
  float along = alongSlice(times, time);
  uint turn = uint(head.y + within) + skyHash(uint(head.z));
  vec4 place = keyedTexel(slice, 0, along);
  vec4 launch = keyedTexel(slice, 1, along);
  vec4 paint = keyedTexel(slice, 2, along);
  vec4 room = keyedTexel(slice, 3, along);
  vec4 rest = keyedTexel(slice, 4, along);
  return Birth(
    skyHash(turn),
    turn,
    time,
    place.xyz,
    scale * place.w,
    scale * launch.xyz,
    launch.w,
    paint.rgb,
    paint.w,
    scale * room.xyz,
    room.w,
    rest.xy,
    scale * rest.z,
    scale * rest.w
  );
}

// Four numbers in [0, 1) of 16 bits each. Each `throw` gives a particle another four.
vec4 diceOf(uint bits, uint throwNumber) {
  uint first = skyHash(bits + throwNumber * 0x9e3779b9u);
  uint second = skyHash(first);
  return vec4(first >> 16u, first & 0xffffu, second >> 16u, second & 0xffffu) / 65536.0;
}
