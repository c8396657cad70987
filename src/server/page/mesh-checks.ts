// three takes anything for a geometry or a material, and fails only when it draws, far from the
// scene's line.
import {
  Line,
  Mesh,
  Points,
  Sprite,
  type BufferGeometry,
  type Material,
  type Object3D,
} from "three";
import { onConstruction } from "./on-construction.js";

const MATERIAL_EXAMPLE = "such as new MeshStandardMaterial({ color })";

/** Nothing is allowed too: it may be set later. */
const isMaterialOrNothing = (value: unknown): boolean =>
  [value].flat().every((each) => !each || (each as Material).isMaterial);

/** Makes a constructor throw when it is given the wrong thing. */
export function checkNewMeshes(): void {
  for (const kind of [Mesh, Line, Points, Sprite] as { prototype: Mesh }[]) {
    onConstruction(kind, "geometry", ({ type }, geometry) => {
      if (geometry && !(geometry as BufferGeometry).isBufferGeometry) {
        throw new TypeError(`A ${type} needs a geometry first, such as new BoxGeometry().`);
      }
    });
    onConstruction(kind, "material", ({ type }, material) => {
      if (!isMaterialOrNothing(material)) {
        throw new TypeError(`A ${type} needs a material, ${MATERIAL_EXAMPLE}.`);
      }
    });
  }
}

/** Throws if something that is not a material was given to an object after it was made. */
export function checkMaterials(root: Object3D, sceneFile: string | undefined): void {
  root.traverse((object) => {
    if (object instanceof Mesh && !isMaterialOrNothing(object.material)) {
      const name = object.name ? `"${object.name}"` : `a ${object.type}`;
      throw new TypeError(`${sceneFile}: ${name} needs a material, ${MATERIAL_EXAMPLE}.`);
    }
  });
}
