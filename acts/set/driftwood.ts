import { noise, type SceneContext } from "sky-director";
import { Mesh, Vector3, type BufferGeometry } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { Loft, RADIUS, Y, type Knot } from "./loft.js";
import { createRandom, type Random } from "./random.js";
import type { Shared } from "./shared.js";
import { createWeathered } from "./weathered.js";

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

const LOG_SEED = 40;
const FIRST_SNAG_INDEX = 20;
const SNAG_THICKENING = 1.9;
const SNAG_TILT_RAD = 1.45;

/** The straight pieces of each limb. */
const SEGMENTS = 5;
/** A limb is this much thicker where it starts. */
const FLARE = 1.35;
const RADIUS_PER_LENGTH = 0.036;
const ROOTS = 8;
const STUMPS = 5;
const TRUNK_RINGS = 40;
const BRANCH_RINGS = 12;

interface Limb {
  from: Vector3;
  towards: Vector3;
  length: number;
  radius: number;
  /** How far it may turn at each knot, in about radians. */
  crook: number;
  /** The share of its radius that is lost by the tip. */
  taper: number;
}

interface Branch extends Pick<Limb, "towards" | "length" | "radius"> {
  from: Knot;
  forks: number;
}

/** The knots of a crooked limb, which keeps out of the ground. */
function limbOf(random: Random, { from, towards, length, radius, crook, taper }: Limb): Knot[] {
  const point = from.clone();
  const heading = towards.clone().normalize();
  return Array.from({ length: SEGMENTS + 1 }, (_, i) => {
    const radiusHere = radius * (1 - (taper * i) / SEGMENTS) * (i === 0 ? FLARE : 1);
    const y = Math.max(point.y, 0.3 * radiusHere);
    const knot: Knot = [point.x, y, point.z, radiusHere, radiusHere];
    point.addScaledVector(heading, length / SEGMENTS);
    const turn = new Vector3(random(-crook, crook), random(-crook, crook), random(-crook, crook));
    heading.add(turn).normalize();
    return knot;
  });
}

/** A branch's limb, and then those of its forks. */
function limbsOfBranch(random: Random, { from, towards, length, radius, forks }: Branch): Knot[][] {
  const knots = limbOf(random, {
    from: new Vector3().fromArray(from),
    towards,
    length,
    radius,
    crook: 0.62,
    taper: random(0.5, 0.8),
  });
  const limbs = [knots];
  for (let i = 0; i < forks; i++) {
    const joint = knots[2 + i];
    const aside = new Vector3(random(-1, 1), random(0, 0.6), random(-1, 1));
    const fork = {
      from: joint,
      towards: towards.clone().normalize().add(aside),
      length: length * random(0.3, 0.55),
      radius: joint[RADIUS] * 0.6,
      forks: 0,
    };
    limbs.push(...limbsOfBranch(random, fork));
  }
  return limbs;
}

/**
 * A trunk that lies along X, then its roots in the air at one end, then the stumps of its limbs.
 */
function limbsOfLog(index: number, length: number, isStanding: boolean): Knot[][] {
  const random = createRandom(LOG_SEED, index);
  const radius = RADIUS_PER_LENGTH * length;
  const trunk = limbOf(random, {
    from: new Vector3(-length / 2, 1.1 * radius, 0),
    towards: new Vector3(1, -0.1, 0),
    length,
    radius,
    crook: 0.2,
    taper: 0.55,
  });
  // It lies in the sand, whatever its crooks.
  if (!isStanding) {
    for (const knot of trunk.slice(1)) {
      knot[Y] = 0.55 * knot[RADIUS];
    }
  }
  const limbs = [trunk];
  for (let i = 0; i < ROOTS; i++) {
    const roundTrunk = 0.62 * i - 0.6;
    const root = {
      from: trunk[0],
      towards: new Vector3(random(-0.9, -0.3), Math.sin(roundTrunk), Math.cos(roundTrunk)),
      length: length * random(0.12, 0.26),
      radius: radius * random(0.35, 0.55),
      forks: i % 2,
    };
    limbs.push(...limbsOfBranch(random, root));
  }
  for (let i = 0; i < STUMPS; i++) {
    const stump = {
      from: trunk[1 + (i % (SEGMENTS - 1))],
      towards: new Vector3(random(0.2, 0.9), random(0.5, 1), random(-0.9, 0.9)),
      length: length * random(0.08, 0.36),
      radius: radius * random(0.2, 0.36),
      forks: i % 3,
    };
    limbs.push(...limbsOfBranch(random, stump));
  }
  return limbs;
}

/** A factor near 1 for a limb's radius: ridges that twist both ways, and knobs. */
function gnarlAt(limb: number, angle: number, share: number): number {
  const broadRidges = 0.1 * Math.sin(3 * angle + 5 * share + limb);
  const fineRidges = 0.08 * Math.sin(5 * angle - 7 * share);
  const knobs = 0.3 * noise(limb, 9 * share + Math.sin(angle));
  return 1 + broadRidges + fineRidges + knobs;
}

function geometryOf(limbs: Knot[][], isDraft: boolean): BufferGeometry {
  const detail = isDraft ? 0.5 : 1;
  const rings = limbs.map((_, i) => detail * (i === 0 ? TRUNK_RINGS : BRANCH_RINGS));
  const loft = new Loft(rings, isDraft ? 4 : 10);
  const nearlyUp = new Vector3(0.1, 1, 0.2);
  limbs.forEach((knots, i) => {
    const start = new Vector3().fromArray(knots[0]);
    const end = new Vector3().fromArray(knots[SEGMENTS]);
    const across = end.sub(start).cross(nearlyUp).normalize();
    loft.shape(i, knots, across, (angle, share) => gnarlAt(i, angle, share));
  });
  return loft;
}

export function addDriftwood({ scene, Sky }: SceneContext, shared: Shared): void {
  const isDraft = Sky.quality === "draft";
  const bleached = createWeathered(shared, {
    color: "#4a4138",
    roughness: 0.85,
    pattern: "vec3(uv.x, uv.y + 0.2 * position.x, 0.0)",
    repeatsAcross: 0.5,
    repeatsUp: 0.11,
    bumpM: 0.012,
  });
  const logs = LOGS.map(([x, z, turn, length], i) => {
    const limbs = limbsOfLog(i, length, false);
    return geometryOf(limbs, isDraft).rotateY(turn).translate(x, 0, z);
  });
  // A log on its end, thickened, with its roots half buried.
  const snags = SNAGS.map(([x, z, turn, height], i) => {
    const limbs = limbsOfLog(FIRST_SNAG_INDEX + i, height, true);
    return geometryOf(limbs, isDraft)
      .scale(1, SNAG_THICKENING, SNAG_THICKENING)
      .rotateZ(SNAG_TILT_RAD)
      .rotateY(turn)
      .translate(x, 0.5 * height, z);
  });
  const driftwood = new Mesh(mergeGeometries([...logs, ...snags]), bleached);
  Object.assign(driftwood, { name: "driftwood", castShadow: true, receiveShadow: true });
  scene.add(driftwood);
}
