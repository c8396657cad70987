// Integer hashes, which every driver computes alike.

// PCG's output permutation (Jarzynski and Olano, 2020). Its twin is `hash` in src/model/hash.ts.
uint skyHash(uint bits) {
  uint state = bits * 747796405u + 2891336453u;
  uint word = ((state >> (state >> 28u) + 4u) ^ state) * 277803737u;
  return (word >> 22u) ^ word;
}

uint skyHash(ivec3 cell) {
  return skyHash(uint(cell.x) + skyHash(uint(cell.y) + skyHash(uint(cell.z))));
}

// The top 24 bits, which a float holds exactly, as a number in [0, 1).
float skyUnitFloat(uint bits) {
  return float(bits >> 8u) / 16777216.0;
}

// Each byte as a number in [0, 1].
vec4 skyUnitBytes(uint bits) {
  return vec4((uvec4(bits) >> uvec4(0, 8, 16, 24)) & 255u) / 255.0;
}

float skyHash01(ivec2 cell) {
  return skyUnitFloat(skyHash(uint(cell.x) + skyHash(uint(cell.y))));
}

float skyHash01(ivec3 cell) {
  return skyUnitFloat(skyHash(cell));
}
