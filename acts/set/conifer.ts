import { BufferGeometry, Float32BufferAttribute, Vector3 } from "three";
import { ATLAS_TEXELS, BARK, BOUGH, TREE_TEXELS } from "./atlas.js";
import { createRandom } from "./random.js";

/**
 * Each is 1 tall. `reach` gives a limb's length and `droop` its angle below level, from the crown's
 * foot (0) to its tip (1). `gaps` is the share of its length that a thin whorl may lose.
 */
export const SPECIES = [
  {
    crownFoot: 0.16,
    limbs: 120,
    reach: (up: number) => 0.175 * (1 - up) ** 0.85 + 0.022,
    droop: (up: number) => 0.55 - 0.95 * up ** 2,
    gaps: 0.15,
  },
  {
    crownFoot: 0.34,
    limbs: 100,
    reach: (up: number) => 0.125 * Math.sin(Math.PI * (0.3 + 0.68 * up)) + 0.022,
    droop: (up: number) => 0.45 - 0.7 * up,
    gaps: 0.5,
  },
  {
    crownFoot: 0.6,
    limbs: 64,
    reach: (up: number) => 0.16 * Math.sqrt(1.04 - up * up) + 0.01,
    droop: (up: number) => 0.3 - 0.95 * up,
    gaps: 0.3,
  },
  {
    crownFoot: 0.08,
    limbs: 120,
    reach: (up: number) => 0.135 * (1 - up) + 0.02,
    droop: (up: number) => 0.75 - 1.1 * up ** 3,
    gaps: 0.35,
  },
] as const;

const LIMB_SEED = 11;
const FIRST_WHORL_SEED = 12;
const FERN_SEED = 17;
const LIMBS_PER_WHORL = 5;
const HIGHEST_LIMB = 0.975;
/** Each limb is this far round from the last, so that none lies over another. */
const GOLDEN_ANGLE_RAD = 2.4;
const FERN_FRONDS = 9;

const TRUNK_SIDES = 5;
/** From the ground up. */
const TRUNK_RINGS = [
  { y: -0.02, radius: 0.018, skyShare: 1 },
  { y: 0.05, radius: 0.0105, skyShare: 1 },
  { y: 0.5, radius: 0.007, skyShare: 0.6 },
  { y: 1, radius: 0.0005, skyShare: 0.6 },
];

/** Lengths are shares of the tree's height, and angles are in radians. */
export interface Limb {
  height: number;
  bearing: number;
  length: number;
  droop: number;
}

export function limbsOf(species: number): Limb[] {
  const { crownFoot, limbs, reach, droop, gaps } = SPECIES[species];
  const random = createRandom(LIMB_SEED, species);
  return Array.from({ length: limbs }, (_, i) => {
    // Limbs come in whorls, and some whorls are thin, which is what makes an outline ragged.
    const whorl = Math.floor(i / LIMBS_PER_WHORL);
    const rank = LIMBS_PER_WHORL * whorl + random(0, LIMBS_PER_WHORL - 1);
    const up = Math.min(1, rank / limbs) ** 0.9;
    const randomOfWhorl = createRandom(FIRST_WHORL_SEED + species, whorl);
    const vigour = 1 - gaps * randomOfWhorl();
    return {
      height: crownFoot + (HIGHEST_LIMB - crownFoot) * up,
      bearing: GOLDEN_ANGLE_RAD * i + random(0, 0.8),
      length: reach(up) * vigour * random(0.7, 1.12),
      droop: droop(up) + random(-0.16, 0.16),
    };
  });
}

interface Vertex {
  position: Vector3;
  normal: Vector3;
  uv: number[];
  /** How much of the sky it sees. It is stored as the vertex's colour. */
  skyShare: number;
}

/** Gathers grids of vertices into one geometry. */
class GridBuilder {
  readonly #attributes = {
    position: [] as number[],
    normal: [] as number[],
    uv: [] as number[],
    color: [] as number[],
  };
  readonly #index: number[] = [];

  addGrid(columns: number, rows: number, vertexAt: (column: number, row: number) => Vertex): void {
    const { position, normal, uv, color } = this.#attributes;
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        const here = position.length / 3;
        const vertex = vertexAt(column, row);
        position.push(...vertex.position);
        normal.push(...vertex.normal.normalize());
        uv.push(...vertex.uv);
        color.push(vertex.skyShare, vertex.skyShare, vertex.skyShare);
        if (column > 0 && row > 0) {
          const behind = here - columns;
          this.#index.push(behind - 1, behind, here, behind - 1, here, here - 1);
        }
      }
    }
  }

  finish(): BufferGeometry {
    const geometry = new BufferGeometry().setIndex(this.#index);
    for (const [name, values] of Object.entries(this.#attributes)) {
      geometry.setAttribute(name, new Float32BufferAttribute(values, name === "uv" ? 2 : 3));
    }
    return geometry;
  }
}

/**
 * A bough is a ridge whose sides hang, so that it shows from any side. Its normals are the crown's,
 * which lights a tree as one mass.
 */
function addBough(builder: GridBuilder, limb: Limb, joints: number): void {
  const { height, bearing, length, droop } = limb;
  const outwards = new Vector3(Math.cos(bearing), 0, Math.sin(bearing));
  const sideways = new Vector3(-outwards.z, 0, outwards.x);
  builder.addGrid(3, joints, (column, row) => {
    const along = row / (joints - 1);
    const across = column - 1;
    const sag = 0.3 * along * (along - 1);
    const hang = 0.2 * Math.abs(across);
    const position = outwards.clone().multiplyScalar(along * length * Math.cos(droop));
    position.addScaledVector(sideways, 0.24 * across * length);
    position.y = height + length * (sag - along * Math.sin(droop) - hang);
    const normal = outwards.clone().addScaledVector(sideways, 0.5 * across);
    normal.y = 0.55;
    return {
      position,
      normal,
      uv: [(along * BOUGH.width) / ATLAS_TEXELS, ((column / 2) * BOUGH.height) / ATLAS_TEXELS],
      skyShare: (0.3 + 0.8 * along) * (0.6 + 0.4 * height),
    };
  });
}

/** A tree for the forest's edge. With `isCoarse` it has half the triangles. */
export function createConifer(species: number, isCoarse: boolean): BufferGeometry {
  const builder = new GridBuilder();
  const uv = [(BARK.left + BARK.side / 2) / ATLAS_TEXELS, BARK.side / 2 / ATLAS_TEXELS];
  builder.addGrid(TRUNK_SIDES + 1, TRUNK_RINGS.length, (column, row) => {
    const { y, radius, skyShare } = TRUNK_RINGS[row];
    const angle = column * (2 / TRUNK_SIDES) * Math.PI;
    const normal = new Vector3(Math.sin(angle), 0, Math.cos(angle));
    const position = normal.clone().multiplyScalar(radius).setY(y);
    return { position, normal, uv, skyShare };
  });
  for (const limb of limbsOf(species)) {
    addBough(builder, limb, isCoarse ? 2 : 3);
  }
  return builder.finish();
}

/** A tree for the distance: one flat card, which faces +Z. */
export function createConiferCard(species: number): BufferGeometry {
  const builder = new GridBuilder();
  const trunkU = (species + 0.5) / SPECIES.length;
  const uvPerUnit = TREE_TEXELS / ATLAS_TEXELS;
  const { crownFoot, reach } = SPECIES[species];
  // It is cut close to the tree, since a clear pixel costs as much as a covered one.
  const outline = [
    { y: 0, halfWidth: 0.015 },
    { y: Math.max(0.001, crownFoot - 0.1), halfWidth: 0.015 },
    { y: crownFoot - 0.05, halfWidth: reach(0) },
    { y: (1 + crownFoot) / 2, halfWidth: 1.15 * reach(0.45) },
    { y: 1.02, halfWidth: reach(0.85) },
  ];
  builder.addGrid(2, outline.length, (column, row) => {
    const { y, halfWidth } = outline[row];
    const side = column === 0 ? -1 : 1;
    const x = side * halfWidth;
    return {
      position: new Vector3(x, y, 0),
      normal: new Vector3(0.9 * side, 0.45, 0.7),
      uv: [trunkU + x * uvPerUnit, 1 - y * uvPerUnit],
      skyShare: 0.1 + 0.5 * y * y,
    };
  });
  return builder.finish();
}

/** A cycad or a fern: boughs that spring from the ground, each steeper than the last. */
export function createFern(): BufferGeometry {
  const builder = new GridBuilder();
  const random = createRandom(FERN_SEED);
  for (let i = 0; i < FERN_FRONDS; i++) {
    const frond = {
      height: 0.12,
      bearing: GOLDEN_ANGLE_RAD * i,
      length: random(0.6, 1.1),
      droop: -0.2 - 0.12 * i,
    };
    addBough(builder, frond, 2);
  }
  return builder.finish();
}
