import type { GateName } from "../../timeline/gates.js";

/** What a gate has against one frame. */
export interface Verdict {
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

/** Names for a sentence: `"a", "b" and 3 more`. */
export function listed(names: readonly string[]): string {
  const distinct = [...new Set(names)];
  return (
    distinct
      .slice(0, 3)
      .map((name) => `"${name}"`)
      .join(", ") + (distinct.length > 3 ? ` and ${distinct.length - 3} more` : "")
  );
}
