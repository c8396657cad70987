// Changes to a scene that last for one measurement.
import type { Object3D } from "three";
import type { PartName } from "../../rig/part.js";
import type { Sky } from "../../rig/sky.js";

/** Runs `measure` with one field of each of `owners` set to `value`, and then puts them back. */
export function withField<Owner, Field extends keyof Owner, Result>(
  owners: readonly Owner[],
  field: Field,
  value: Owner[Field],
  measure: () => Result,
): Result {
  const before = owners.map((owner) => owner[field]);
  for (const owner of owners) {
    owner[field] = value;
  }
  try {
    return measure();
  } finally {
    for (const [i, owner] of owners.entries()) {
      owner[field] = before[i];
    }
  }
}

/**
 * Runs `measure` with these objects on no layer. Unlike `visible`, that leaves their children
 * showing.
 */
export function withHidden<Result>(
  hidden: readonly { object: Object3D }[],
  measure: () => Result,
): Result {
  const layers = hidden.map(({ object }) => object.layers);
  return withField(layers, "mask", 0, measure);
}

/**
 * Runs `measure` at second `t` with parts of the sky switched off. They come back at the next tick.
 */
export function withPartsOff<Result>(
  Sky: Sky,
  t: number,
  parts: readonly PartName[],
  measure: () => Result,
): Result {
  const before = { ...Sky.shown };
  for (const part of parts) {
    Sky.shown[part] = false;
  }
  try {
    Sky.tick(t);
    return measure();
  } finally {
    Object.assign(Sky.shown, before);
  }
}
