import { hash01 } from "sky-director";

/** A number between two bounds. */
export type Chance = (low?: number, high?: number) => number;

/** Numbers for building one thing. They are drawn while the set is built, and never in a tick. */
export function chanceOf(kind: number, index = 0): Chance {
  let drawn = 0;
  return (low = 0, high = 1) => low + (high - low) * hash01(kind, index, drawn++);
}
