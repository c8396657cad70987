// Heaped balls with creases between them, from -0.5 to 0.5. The pattern repeats every 1, and
// src/rig/clouds/noise.ts makes it from the timeline's seed.
float sampleBillows(sampler3D billowNoise, vec3 position) {
  return textureLod(billowNoise, position, 0.0).r - 0.5;
}
