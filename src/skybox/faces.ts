import type { Vec3 } from "../timeline/color.js";

/**
 * Where a face lies, in Quake's axes: the way it faces, and the picture's own right and up, seen
 * from inside.
 */
export interface FacePlace {
  readonly normal: Vec3;
  readonly right: Vec3;
  readonly up: Vec3;
}

const place = (normal: Vec3, right: Vec3, up: Vec3): FacePlace => ({ normal, right, up });

/**
 * The one place where the face mapping is written. The first six are Quake's, in the order of
 * `skyparmssides`.
 */
export const FACES = {
  rt: place([1, 0, 0], [0, -1, 0], [0, 0, 1]),
  bk: place([0, 1, 0], [1, 0, 0], [0, 0, 1]),
  lf: place([-1, 0, 0], [0, 1, 0], [0, 0, 1]),
  ft: place([0, -1, 0], [-1, 0, 0], [0, 0, 1]),
  up: place([0, 0, 1], [0, -1, 0], [-1, 0, 0]),
  dn: place([0, 0, -1], [0, -1, 0], [1, 0, 0]),
  // Warfork's second set is an OpenGL cube map that is looked up with the Quake direction.
  px: place([1, 0, 0], [0, 0, -1], [0, 1, 0]),
  py: place([0, 1, 0], [1, 0, 0], [0, 0, -1]),
  nx: place([-1, 0, 0], [0, 0, 1], [0, 1, 0]),
  ny: place([0, -1, 0], [1, 0, 0], [0, 0, 1]),
  pz: place([0, 0, 1], [1, 0, 0], [0, 1, 0]),
  nz: place([0, 0, -1], [-1, 0, 0], [0, 1, 0]),
} as const;

export type FaceName = keyof typeof FACES;

export const FACE_NAMES = Object.keys(FACES) as FaceName[];
export const QUAKE_FACES = FACE_NAMES.slice(0, 6);
export const CUBE_FACES = FACE_NAMES.slice(6);

/** Quake has Z up. `0 - y` avoids a negative zero. */
export const threeFromQuake = ([x, y, z]: Readonly<Vec3>): Vec3 => [x, z, 0 - y];

/** three looks a cube map up with Y up, and with X reversed. */
export const threeFromCubeMap = ([x, y, z]: Readonly<Vec3>): Vec3 => [0 - x, y, z];

/** Such as "-Z". */
export function axisName(vector: readonly number[]): string {
  const axis = vector.findIndex((part) => part !== 0);
  return (vector[axis] > 0 ? "+" : "-") + "XYZ"[axis];
}
