import type { GateName } from "../../timeline/gates.js";

/** A problem that a gate found in one frame. */
export interface GateProblem {
  gate: GateName;
  severity: "warning" | "error";
  message: string;
  remedy: string;
}

/**
 * Four numbers a pixel, bottom row first. A linear frame has its depth along the view in the
 * fourth.
 */
export interface Picture<Data extends ArrayLike<number> = Float32Array> {
  width: number;
  height: number;
  data: Data;
}

const MAX_LISTED_NAMES = 3;

/** Names for a sentence: `"a", "b", "c" and 3 more`. */
export function listNames(names: readonly string[]): string {
  const distinct = [...new Set(names)];
  const quoted = distinct.slice(0, MAX_LISTED_NAMES).map((name) => `"${name}"`);
  const unlisted = distinct.length - quoted.length;
  return quoted.join(", ") + (unlisted > 0 ? ` and ${unlisted} more` : "");
}

/** The clause that names the object at fault, when one was found. */
export const drawnBy = (objectName: string | undefined): string =>
  objectName === undefined ? "" : `, drawn by "${objectName}"`;
