import type { Vector3 } from "three";
import { directionOf } from "../model/math.js";
import type { Vec3 } from "../timeline/color.js";

/** The value of a `vec3` uniform. */
export const vec3 = (): Float32Array => new Float32Array(3);

/** Copies the three numbers at `offset` in `from`, each times `scale`. */
export function copyVec3(to: Float32Array, from: ArrayLike<number>, offset = 0, scale = 1): void {
  for (let i = 0; i < 3; i++) {
    to[i] = from[offset + i] * scale;
  }
}

const direction: Vec3 = [0, 0, 0];

/** Writes the unit vector of the bearing that lies at `channels` in a state's values. */
export function copyDirection(
  to: Float32Array,
  values: Float64Array,
  channels: { azimuth: number; elevation: number },
): void {
  copyVec3(to, directionOf(values[channels.azimuth], values[channels.elevation], direction));
}

/** Sets a vector to the unit direction of a bearing. */
export function setBearing(vector: Vector3, azimuthDeg: number, elevationDeg: number): Vector3 {
  return vector.fromArray(directionOf(azimuthDeg, elevationDeg, direction));
}
