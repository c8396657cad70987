import type { IUniform } from "three";
import { directionOf } from "../model/math.js";
import type { Vec3 } from "../timeline/color.js";

/** A uniform of `length` floats. */
export const floats = (length: number): IUniform<Float32Array> => ({
  value: new Float32Array(length),
});

/** Copies the three numbers at `at`, each times `scale`, to `out` at `to`. */
export function copyTriple(
  out: Float32Array,
  to: number,
  from: ArrayLike<number>,
  at = 0,
  scale = 1,
): void {
  for (let i = 0; i < 3; i++) {
    out[to + i] = from[at + i] * scale;
  }
}

const direction: Vec3 = [0, 0, 0];

/** Writes the unit vector of the bearing whose channels are `body`. */
export function copyDirection(
  out: Float32Array,
  to: number,
  values: Float64Array,
  body: { azimuth: number; elevation: number },
): void {
  copyTriple(out, to, directionOf(values[body.azimuth], values[body.elevation], direction));
}

/** Numbers as GLSL defines, each a float. */
export const floatDefines = (numbers: Record<string, number>): Record<string, string> =>
  Object.fromEntries(Object.entries(numbers).map(([name, value]) => [name, value.toExponential()]));
