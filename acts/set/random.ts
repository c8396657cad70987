import { hash01 } from "sky-director";

/** Draws the next number between two bounds. The order of the draws decides the set's shapes. */
export type Random = (low?: number, high?: number) => number;

/** Numbers for building one thing. They are drawn while the set is built, and never in a tick. */
export function createRandom(seed: number, index = 0): Random {
  let drawn = 0;
  return (low = 0, high = 1) => low + (high - low) * hash01(seed, index, drawn++);
}
