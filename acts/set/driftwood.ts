import { noise, type SceneContext } from "sky-director";
import { Mesh, Vector3, type BufferGeometry } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { chanceOf, type Chance } from "./chance.js";
import { Loft, type Knot } from "./loft.js";
import type { Story } from "./story.js";
import { weathered } from "./weathered.js";

/** x, z, the turn in radians, and the length. */
const LOGS = [
  [6.2, 2.6, 0.35, 5.2],
  [-5.2, -12.6, -0.3, 4.2],
  [3.4, 6.6, -0.9, 2.2],
  [12.5, 19, 2.7, 5.5],
  [-5, -29, 0.5, 6],
  [7, -25, 2.9, 5],
  [22, -26, 1.1, 6.5],
  [-19, 9, 0.2, 6],
] as const;

/** Dead trees that still stand: x, z, the turn and the height. */
const SNAGS = [
  [22.4, -3.6, 0.4, 2.3],
  [20.2, -0.9, 2.2, 1.1],
  [23.9, -5.9, 4, 0.8],
  [-9.3, -15.6, 1, 2],
  [-0.9, -13.4, 3, 2.2],
] as const;

/** A crooked limb that leaves `from` along `towards`, and keeps out of the ground. */
function limb(
  chance: Chance,
  from: Vector3,
  towards: Vector3,
  length: number,
  radius: number,
  crook: number,
  taper: number,
): Knot[] {
  const [at, heading] = [from.clone(), towards.clone().normalize()];
  return Array.from({ length: 6 }, (_, i) => {
    const here = radius * (1 - (taper * i) / 5) * (i === 0 ? 1.35 : 1);
    const knot: Knot = [at.x, Math.max(at.y, 0.3 * here), at.z, here, here];
    at.addScaledVector(heading, length / 5);
    heading
      .add(new Vector3(chance(-crook, crook), chance(-crook, crook), chance(-crook, crook)))
      .normalize();
    return knot;
  });
}

/** A trunk that lies along X, with its roots in the air at one end and the stumps of its limbs. */
function logOf(seed: number, length: number, isDraft: boolean, isStanding = false): BufferGeometry {
  const chance = chanceOf(40, seed);
  const radius = 0.036 * length;
  const trunk = limb(
    chance,
    new Vector3(-length / 2, 1.1 * radius, 0),
    new Vector3(1, -0.1, 0),
    length,
    radius,
    0.2,
    0.55,
  );
  // It lies in the sand, whatever its crooks.
  if (!isStanding) {
    for (const knot of trunk.slice(1)) knot[1] = 0.55 * knot[3];
  }
  const limbs = [trunk];
  const grow = (
    from: Knot,
    towards: Vector3,
    reach: number,
    girth: number,
    forks: number,
  ): void => {
    const knots = limb(
      chance,
      new Vector3().fromArray(from),
      towards,
      reach,
      girth,
      0.62,
      chance(0.5, 0.8),
    );
    limbs.push(knots);
    for (let i = 0; i < forks; i++) {
      grow(
        knots[2 + i],
        towards
          .clone()
          .normalize()
          .add(new Vector3(chance(-1, 1), chance(0, 0.6), chance(-1, 1))),
        reach * chance(0.3, 0.55),
        knots[2 + i][3] * 0.6,
        0,
      );
    }
  };
  for (let i = 0; i < 8; i++) {
    grow(
      trunk[0],
      new Vector3(chance(-0.9, -0.3), Math.sin(0.62 * i - 0.6), Math.cos(0.62 * i - 0.6)),
      length * chance(0.12, 0.26),
      radius * chance(0.35, 0.55),
      i % 2,
    );
  }
  for (let i = 0; i < 5; i++) {
    grow(
      trunk[1 + (i % 4)],
      new Vector3(chance(0.2, 0.9), chance(0.5, 1), chance(-0.9, 0.9)),
      length * chance(0.08, 0.36),
      radius * chance(0.2, 0.36),
      i % 3,
    );
  }

  const loft = new Loft(
    limbs.map((_, i) => (i === 0 ? 40 : 12) / (isDraft ? 2 : 1)),
    isDraft ? 4 : 10,
  );
  limbs.forEach((knots, i) => {
    const across = new Vector3()
      .fromArray(knots[5])
      .sub(new Vector3().fromArray(knots[0]))
      .cross(new Vector3(0.1, 1, 0.2))
      .normalize();
    loft.shape(
      i,
      knots,
      across,
      (angle, share) =>
        1 +
        0.1 * Math.sin(3 * angle + 5 * share + i) +
        0.08 * Math.sin(5 * angle - 7 * share) +
        0.3 * noise(i, 9 * share + Math.sin(angle)),
    );
  });
  return loft;
}

export function addDriftwood({ scene, Sky }: SceneContext, story: Story): void {
  const bleached = weathered(
    story,
    { color: "#4a4138", roughness: 0.85 },
    "vec3(uv.x, uv.y + 0.2 * position.x, 0.0)",
    0.5,
    0.11,
    0.012,
  );
  const logs = LOGS.map(([x, z, turn, length], i) =>
    logOf(i, length, Sky.quality === "draft")
      .rotateY(turn)
      .translate(x, 0, z),
  );
  // A log on its end, thickened, with its roots half buried.
  const snags = SNAGS.map(([x, z, turn, height], i) =>
    logOf(20 + i, height, Sky.quality === "draft", true)
      .scale(1, 1.9, 1.9)
      .rotateZ(1.45)
      .rotateY(turn)
      .translate(x, 0.5 * height, z),
  );
  scene.add(
    Object.assign(new Mesh(mergeGeometries([...logs, ...snags]), bleached), {
      name: "driftwood",
      castShadow: true,
      receiveShadow: true,
    }),
  );
}
