import {
  Box3,
  Vector3,
  type BufferGeometry,
  type Material,
  type Object3D,
  type Points,
  type Sprite,
} from "three";
import type { LoadedProject } from "../../server/page/loaded-project.js";
import { quote } from "../../timeline/errors.js";
import { isNamedSky, roleOf, ROLES, wordsOf, type Role } from "../gates/content.js";

/** One of the scene's own meshes, lines, points or sprites. */
export interface Drawable {
  object: Object3D;
  materials: Material[];
  /** Its own, or its nearest named ancestor's. */
  name: string;
  role: Role;
  /** Whether it stands for cloud or smoke, which should have no edge. */
  isVapour: boolean;
  /** Whether it is a sky of the scene's own, and not merely as wide as one. */
  isBackdrop: boolean;
}

type DrawnObject = Object3D & { geometry: BufferGeometry; material: Material | Material[] };

const VAPOUR_WORDS = "cloud clouds smoke mist fog haze steam dust puff puffs particles".split(" ");

/** The first value that an object or one of its ancestors has. */
function inherited<Value>(
  object: Object3D | null,
  read: (each: Object3D) => Value | undefined,
): Value | undefined {
  return object ? (read(object) ?? inherited(object.parent, read)) : undefined;
}

/** An instanced mesh has the size of one instance: a forest is trees, however wide it is. */
function sizeOf({ geometry, matrixWorld }: DrawnObject): number[] {
  if (!geometry.boundingBox) {
    geometry.computeBoundingBox();
  }
  return new Box3()
    .copy(geometry.boundingBox!)
    .applyMatrix4(matrixWorld)
    .getSize(new Vector3())
    .toArray();
}

function seemsVapour(object: Object3D, name: string, materials: Material[]): boolean {
  if ((object as Partial<Sprite>).isSprite || (object as Partial<Points>).isPoints) {
    return true;
  }
  return (
    materials.some(({ transparent }) => transparent) &&
    wordsOf(name).some((word) => VAPOUR_WORDS.includes(word))
  );
}

function describe(object: DrawnObject): Drawable {
  const materials = [object.material].flat();
  const name =
    inherited(object, (each) => each.name || undefined) ??
    (materials[0]?.name || `an unnamed ${object.type}`);
  const givenRole = inherited(object, (each) => each.userData.skyRole as Role | undefined);
  if (givenRole !== undefined && !ROLES.includes(givenRole)) {
    throw new Error(
      `userData.skyRole of "${name}" is ${quote(givenRole)}. ` +
        `It can be "sky", "ground" or "content".`,
    );
  }
  const role = givenRole ?? roleOf(name, sizeOf(object));
  const isVapour = givenRole !== "content" && seemsVapour(object, name, materials);
  const isBackdrop = role === "sky" && !isVapour && (givenRole === "sky" || isNamedSky(name));
  return { object, materials, name, role, isVapour, isBackdrop };
}

/** Every visible drawable that is not the sky's own. */
export function findDrawables({ scene, Sky }: LoadedProject): Drawable[] {
  function findUnder(object: Object3D): Drawable[] {
    if (!object.visible || object === Sky.root) {
      return [];
    }
    const isDrawn = "geometry" in object && "material" in object;
    const own = isDrawn ? [describe(object as DrawnObject)] : [];
    return [...own, ...object.children.flatMap(findUnder)];
  }
  return findUnder(scene);
}
