import {
  Box3,
  Vector3,
  type BufferGeometry,
  type Material,
  type Object3D,
  type Points,
  type Sprite,
} from "three";
import type { PartName } from "../../rig/part.js";
import type { Sky } from "../../rig/sky.js";
import type { LoadedProject } from "../../server/page/loaded-project.js";
import { quote } from "../../timeline/errors.js";
import { isNamedSky, roleOf, ROLES, wordsOf, type Role } from "../gates/content.js";

/** One of the scene's own drawables. */
export interface Member {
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

type Drawable = Object3D & { geometry: BufferGeometry; material: Material | Material[] };

const VAPOUR_WORDS = [
  "cloud",
  "clouds",
  "smoke",
  "mist",
  "fog",
  "haze",
  "steam",
  "dust",
  "puff",
  "puffs",
  "particles",
];

function inherited<Value>(
  object: Object3D | null,
  read: (each: Object3D) => Value | undefined,
): Value | undefined {
  return object ? (read(object) ?? inherited(object.parent, read)) : undefined;
}

function memberOf(object: Drawable): Member {
  const { geometry, material } = object;
  const materials = [material].flat();
  const name =
    inherited(object, (each) => each.name || undefined) ??
    (materials[0]?.name || `an unnamed ${object.type}`);
  const given = inherited(object, (each) => each.userData.skyRole as Role | undefined);
  if (given !== undefined && !ROLES.includes(given)) {
    throw new Error(
      `userData.skyRole of "${name}" is ${quote(given)}. It can be "sky", "ground" or "content".`,
    );
  }
  // An instanced mesh has the size of one instance: a forest is trees, however wide it is.
  if (!geometry.boundingBox) {
    geometry.computeBoundingBox();
  }
  const size = new Box3()
    .copy(geometry.boundingBox!)
    .applyMatrix4(object.matrixWorld)
    .getSize(new Vector3());
  const isSprite =
    (object as Partial<Sprite>).isSprite ?? (object as Partial<Points>).isPoints ?? false;
  const isVapour =
    given !== "content" &&
    (isSprite ||
      (materials.some((each) => each.transparent) &&
        wordsOf(name).some((word) => VAPOUR_WORDS.includes(word))));
  const role = given ?? roleOf(name, size.toArray());
  return {
    object,
    materials,
    name,
    role,
    isVapour,
    isBackdrop: role === "sky" && !isVapour && (given === "sky" || isNamedSky(name)),
  };
}

/** Every visible drawable that is not the sky's own. */
export function castOf({ scene, Sky }: LoadedProject): Member[] {
  const walk = (object: Object3D): Member[] => {
    if (!object.visible || object === Sky.root) {
      return [];
    }
    return [
      ...("geometry" in object && "material" in object ? [memberOf(object as Drawable)] : []),
      ...object.children.flatMap(walk),
    ];
  };
  return walk(scene);
}

/** Runs `look` with one field of each of `things` set to `value`, and then puts them back. */
export function withField<Thing, Field extends keyof Thing, Result>(
  things: readonly Thing[],
  field: Field,
  value: Thing[Field],
  look: () => Result,
): Result {
  const before = things.map((thing) => thing[field]);
  for (const thing of things) {
    thing[field] = value;
  }
  try {
    return look();
  } finally {
    things.forEach((thing, i) => (thing[field] = before[i]));
  }
}

/**
 * Runs `look` with these drawables on no layer, which, unlike `visible`, leaves their children
 * showing.
 */
export const without = <Result>(
  members: readonly Pick<Member, "object">[],
  look: () => Result,
): Result =>
  withField(
    members.map(({ object }) => object.layers),
    "mask",
    0,
    look,
  );

/**
 * Runs `look` at second `t` with parts of the sky switched off. They come back at the next tick.
 */
export function withPartsOff<Result>(
  Sky: Sky,
  t: number,
  parts: readonly PartName[],
  look: () => Result,
): Result {
  const before = { ...Sky.shown };
  for (const part of parts) {
    Sky.shown[part] = false;
  }
  try {
    Sky.tick(t);
    return look();
  } finally {
    Object.assign(Sky.shown, before);
  }
}
