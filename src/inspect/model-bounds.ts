import { Box3, Matrix4, Quaternion, Vector3 } from "three";
import type { Bounds } from "../model/probe.js";
import { readOutline } from "../rig/cell/outline.js";
import { uprightTurn } from "../rig/cell/placed.js";
import type { CellObject } from "../timeline/cell.js";

/**
 * The largest value of each whole-number component type, which a normalised position is divided by.
 */
const FULL_SCALE: Record<number, number> = { 5120: 127, 5121: 255, 5122: 32_767, 5123: 65_535 };

/**
 * A model's box, from the extents that glTF requires of every mesh. `undefined` if it has nothing
 * to draw.
 */
export async function modelBounds(
  location: string,
  object: CellObject,
): Promise<Bounds | undefined> {
  const {
    scene = 0,
    scenes = [],
    nodes = [],
    meshes = [],
    accessors = [],
  } = await readOutline(location);
  const box = new Box3();
  const queue = new Map(
    (scenes[scene]?.nodes ?? []).map((index) => [
      index,
      new Matrix4().makeRotationX(uprightTurn(object)),
    ]),
  );
  for (const [index, parent] of queue) {
    const {
      matrix,
      translation = [0, 0, 0],
      rotation = [0, 0, 0, 1],
      scale = [1, 1, 1],
      mesh,
      children = [],
    } = nodes[index] ?? {};
    const own = matrix
      ? new Matrix4().fromArray(matrix)
      : new Matrix4().compose(
          new Vector3(...translation),
          new Quaternion(...rotation),
          new Vector3(...scale),
        );
    own.premultiply(parent);
    for (const child of children) {
      queue.set(child, own);
    }
    for (const { attributes } of meshes[mesh ?? -1]?.primitives ?? []) {
      const { min, max, normalized, componentType } = accessors[attributes.POSITION ?? -1] ?? {};
      const corner = (values: number[]): Vector3 =>
        new Vector3(...values).divideScalar(normalized ? FULL_SCALE[componentType] : 1);
      if (min && max) {
        box.union(new Box3(corner(min), corner(max)).applyMatrix4(own));
      }
    }
  }
  return box.isEmpty() ? undefined : { min: box.min.toArray(), max: box.max.toArray() };
}
