import { BufferGeometry, Float32BufferAttribute, Vector3 } from "three";
import { chanceOf } from "./chance.js";

/**
 * Each is 1 tall. `reach` gives a limb's length and `droop` its angle below level, from the crown's
 * foot (0) to its tip (1).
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

export interface Limb {
  height: number;
  bearing: number;
  length: number;
  droop: number;
}

export function limbsOf(species: number): Limb[] {
  const { crownFoot, limbs, reach, droop, gaps } = SPECIES[species];
  const chance = chanceOf(11, species);
  return Array.from({ length: limbs }, (_, i) => {
    // Limbs come in whorls, and some whorls are thin, which is what makes an outline ragged.
    const whorl = Math.floor(i / 5);
    const up = Math.min(1, (5 * whorl + chance(0, 4)) / limbs) ** 0.9;
    const vigour = 1 - gaps * chanceOf(12 + species, whorl)();
    return {
      height: crownFoot + (0.975 - crownFoot) * up,
      bearing: 2.4 * i + chance(0, 0.8),
      length: reach(up) * vigour * chance(0.7, 1.12),
      droop: droop(up) + chance(-0.16, 0.16),
    };
  });
}

/** Where the parts of foliage.ts's picture lie. */
const BOUGH = { width: 0.625, height: 0.3125 };
const BARK = [0.875, 0.125];
const WHOLE_HEIGHT = 660 / 1024;

class Builder {
  readonly #attributes = {
    position: [] as number[],
    normal: [] as number[],
    uv: [] as number[],
    color: [] as number[],
  };
  readonly #index: number[] = [];

  /** A sheet of `columns` by `rows` vertices. `shade` is how much of the sky a vertex sees. */
  sheet(
    columns: number,
    rows: number,
    vertex: (
      column: number,
      row: number,
    ) => { at: Vector3; normal: Vector3; uv: number[]; shade: number },
  ): void {
    const { position, normal, uv, color } = this.#attributes;
    const first = position.length / 3;
    for (let i = 0; i < columns * rows; i++) {
      const made = vertex(i % columns, Math.floor(i / columns));
      position.push(...made.at);
      normal.push(...made.normal.normalize());
      uv.push(...made.uv);
      color.push(made.shade, made.shade, made.shade);
      if (i % columns > 0 && i >= columns) {
        this.#index.push(
          ...[-columns - 1, -columns, 0, -columns - 1, 0, -1].map((step) => first + i + step),
        );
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
function addBough(
  builder: Builder,
  { height, bearing, length, droop }: Limb,
  joints: number,
): void {
  const out = new Vector3(Math.cos(bearing), 0, Math.sin(bearing));
  const side = new Vector3(-out.z, 0, out.x);
  builder.sheet(3, joints, (column, row) => {
    const along = row / (joints - 1);
    const across = column - 1;
    const at = out
      .clone()
      .multiplyScalar(along * length * Math.cos(droop))
      .addScaledVector(side, 0.24 * across * length);
    at.y =
      height +
      length * (0.3 * along * (along - 1) - along * Math.sin(droop) - 0.2 * Math.abs(across));
    return {
      at,
      normal: out
        .clone()
        .addScaledVector(side, 0.5 * across)
        .setY(0.55),
      uv: [along * BOUGH.width, (column / 2) * BOUGH.height],
      shade: (0.3 + 0.8 * along) * (0.6 + 0.4 * height),
    };
  });
}

/** A tree for the forest's edge. With `isPlain` it has half the triangles. */
export function coniferOf(species: number, isPlain: boolean): BufferGeometry {
  const builder = new Builder();
  builder.sheet(6, 4, (column, row) => {
    const normal = new Vector3(
      Math.sin(column * 0.4 * Math.PI),
      0,
      Math.cos(column * 0.4 * Math.PI),
    );
    return {
      at: normal
        .clone()
        .multiplyScalar([0.018, 0.0105, 0.007, 0.0005][row])
        .setY([-0.02, 0.05, 0.5, 1][row]),
      normal,
      uv: BARK,
      shade: row < 2 ? 1 : 0.6,
    };
  });
  for (const limb of limbsOf(species)) {
    addBough(builder, limb, isPlain ? 2 : 3);
  }
  return builder.finish();
}

/** A tree for the distance: one card, which faces +Z. */
export function cardOf(species: number): BufferGeometry {
  const builder = new Builder();
  const width = 1 / SPECIES.length;
  const { crownFoot, reach } = SPECIES[species];
  // It is cut close to the tree, since a clear pixel costs as much as a covered one.
  const outline = [
    [0, 0.015],
    [Math.max(0.001, crownFoot - 0.1), 0.015],
    [crownFoot - 0.05, reach(0)],
    [(1 + crownFoot) / 2, 1.15 * reach(0.45)],
    [1.02, reach(0.85)],
  ];
  builder.sheet(2, outline.length, (column, row) => {
    const [y, half] = outline[row];
    const x = (2 * column - 1) * half;
    return {
      at: new Vector3(x, y, 0),
      normal: new Vector3(1.8 * (column - 0.5), 0.45, 0.7),
      uv: [(species + 0.5) * width + x * WHOLE_HEIGHT, 1 - y * WHOLE_HEIGHT],
      shade: 0.1 + 0.5 * y * y,
    };
  });
  return builder.finish();
}

/** A cycad or a fern: boughs that spring from the ground. */
export function fernOf(): BufferGeometry {
  const builder = new Builder();
  const chance = chanceOf(17);
  for (let i = 0; i < 9; i++) {
    addBough(
      builder,
      { height: 0.12, bearing: 2.4 * i, length: chance(0.6, 1.1), droop: -0.2 - 0.12 * i },
      2,
    );
  }
  return builder.finish();
}
