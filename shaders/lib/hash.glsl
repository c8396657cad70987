// Integer hashes, which every driver computes alike. `hash` in src/model/hash.ts is the twin of
// skyHash.
uint skyHash(uint bits) {
  uint state = bits * 747796405u + 2891336453u;
  uint word = ((state >> (state >> 28u) + 4u) ^ state) * 277803737u;
  return (word >> 22u) ^ word;
}

// In [0, 1).
float skyUnit(uint bits) {
  return float(bits >> 8u) / 16777216.0;
}

float skyHash01(ivec2 cell) {
  return skyUnit(skyHash(uint(cell.x) + skyHash(uint(cell.y))));
}
float skyHash01(ivec3 cell) {
  return skyUnit(skyHash(uint(cell.x) + skyHash(uint(cell.y) + skyHash(uint(cell.z)))));
}
