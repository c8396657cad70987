import { Box3, Matrix4, Quaternion, Vector3 } from "three";
import type { Bounds } from "../model/probe.js";
import { readGltfJson } from "../rig/cell/gltf-json.js";
import { uprightTurn } from "../rig/cell/placed-mesh.js";
import type { CellObject } from "../timeline/cell.js";

/**
 * The largest value of each whole-number component type, which a normalised position is divided by.
 */
const FULL_SCALE: Record<number, number> = { 5120: 127, 5121: 255, 5122: 32_767, 5123: 65_535 };

interface NodeTransform {
  matrix?: readonly number[];
  translation?: readonly number[];
  rotation?: readonly number[];
  scale?: readonly number[];
}

function parentFromNode(node: NodeTransform): Matrix4 {
  const { matrix, translation = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1] } = node;
  if (matrix) {
    return new Matrix4().fromArray(matrix);
  }
  return new Matrix4().compose(
    new Vector3(...translation),
    new Quaternion(...rotation),
    new Vector3(...scale),
  );
}

/**
 * A model's box, from the extents that glTF requires of every mesh. `undefined` if it has nothing
 * to draw.
 */
export async function modelBounds(
  location: string,
  object: CellObject,
): Promise<Bounds | undefined> {
  const outline = await readGltfJson(location);
  const { scene = 0, scenes = [], nodes = [], meshes = [], accessors = [] } = outline;
  const box = new Box3();
  const uprightFromModel = new Matrix4().makeRotationX(uprightTurn(object));
  const rootNodes = scenes[scene]?.nodes ?? [];
  // A Map's iterator visits what is added meanwhile, and each key once, so a loop of nodes ends.
  const queue = new Map(rootNodes.map((index) => [index, uprightFromModel]));
  for (const [index, uprightFromParent] of queue) {
    const node = nodes[index] ?? {};
    const uprightFromNode = parentFromNode(node).premultiply(uprightFromParent);
    for (const child of node.children ?? []) {
      queue.set(child, uprightFromNode);
    }
    const primitives = meshes[node.mesh ?? -1]?.primitives ?? [];
    for (const { attributes } of primitives) {
      const { min, max, normalized, componentType } = accessors[attributes.POSITION ?? -1] ?? {};
      const corner = (values: number[]): Vector3 =>
        new Vector3(...values).divideScalar(normalized ? FULL_SCALE[componentType] : 1);
      if (min && max) {
        box.union(new Box3(corner(min), corner(max)).applyMatrix4(uprightFromNode));
      }
    }
  }
  return box.isEmpty() ? undefined : { min: box.min.toArray(), max: box.max.toArray() };
}
