/**
 * Scrambles 32 bits: PCG's output permutation (Jarzynski and Olano, 2020).
 * shaders/lib/hash.glsl has its twin.
 */
export function hash(bits: number): number {
  const state = (Math.imul(bits, 747796405) + 2891336453) >>> 0;
  const word = Math.imul((state >>> ((state >>> 28) + 4)) ^ state, 277803737);
  return ((word >>> 22) ^ word) >>> 0;
}

/** A number in [0, 1) that depends only on the whole numbers given. */
export const hash01 = (a: number, b = 0, c = 0): number => hash(a + hash(b + hash(c))) / 2 ** 32;

export function hashText(text: string, seed = 0): number {
  let bits = hash(seed);
  for (let i = 0; i < text.length; i++) {
    bits = hash(bits + text.charCodeAt(i));
  }
  return bits;
}

/** Gradient noise in [-1, 1] with about one bump for each unit of `x`. */
export function noise(seed: number, x: number): number {
  const cell = Math.floor(x);
  const within = x - cell;
  // Perlin's quintic fade.
  const fade = within ** 3 * (within * (within * 6 - 15) + 10);
  const from = (hash01(seed, cell) * 2 - 1) * within;
  const to = (hash01(seed, cell + 1) * 2 - 1) * (within - 1);
  return 2 * (from + (to - from) * fade);
}
