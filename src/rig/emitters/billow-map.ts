import { DataTexture, LinearFilter, LinearMipmapLinearFilter, RepeatWrapping } from "three";
import { hash01 } from "../../model/hash.js";
import { clamp, lerp, smoothstep } from "../../model/math.js";
import { standardise } from "../clouds/fields.js";

const SIZE = 256;

/** Billows are heaps of domes: so many to a side, and with this weight. */
const BILLOW_OCTAVES = [
  { cells: 5, weight: 1 },
  { cells: 11, weight: 0.48 },
  { cells: 24, weight: 0.2 },
  { cells: 52, weight: 0.08 },
];
const WISP_CELLS = [4, 7, 13, 27, 53];
const WISP_PERSISTENCE = 0.58;
/** Each channel has a mean of 0.5. Heights have this deviation, and slopes this gain. */
const DEVIATION = 0.18;
const SLOPE_GAIN = 2.5;

const texelAt = (x: number, y: number): number => (y & (SIZE - 1)) * SIZE + (x & (SIZE - 1));

/** Smooth noise in [0, 1] that tiles, with `cells` bumps each way. */
function valueNoise(cells: number, seed: number): Float32Array {
  const lattice = Float32Array.from({ length: cells * cells }, (_, i) => hash01(seed, i));
  const field = new Float32Array(SIZE * SIZE);
  for (let i = 0; i < field.length; i++) {
    const x = ((i % SIZE) * cells) / SIZE;
    const y = (Math.floor(i / SIZE) * cells) / SIZE;
    const left = Math.floor(x);
    const right = (left + 1) % cells;
    const lowRow = Math.floor(y) * cells;
    const highRow = ((Math.floor(y) + 1) % cells) * cells;
    const across = smoothstep(0, 1, x - left);
    const low = lerp(lattice[lowRow + left], lattice[lowRow + right], across);
    const high = lerp(lattice[highRow + left], lattice[highRow + right], across);
    field[i] = lerp(low, high, smoothstep(0, 1, y % 1));
  }
  return field;
}

/** The top of a heap of domes, one to a cell, in [0, 1]. */
function domes(cells: number): Float32Array {
  const LOWEST_DOME = 0.7;
  const RADIUS_CELLS = 1.15;
  const field = new Float32Array(SIZE * SIZE);
  const cellSize = SIZE / cells;
  for (let i = 0; i < cells * cells; i++) {
    const middleX = ((i % cells) + hash01(cells, i, 0)) * cellSize;
    const middleY = (Math.floor(i / cells) + hash01(cells, i, 1)) * cellSize;
    const height = lerp(LOWEST_DOME, 1, hash01(cells, i, 2));
    const radius = RADIUS_CELLS * height * cellSize;
    for (let y = Math.ceil(middleY - radius); y < middleY + radius; y++) {
      for (let x = Math.ceil(middleX - radius); x < middleX + radius; x++) {
        const radiiSquared = ((x - middleX) ** 2 + (y - middleY) ** 2) / radius ** 2;
        const texel = texelAt(x, y);
        field[texel] = Math.max(field[texel], height * (1 - radiiSquared));
      }
    }
  }
  return field;
}

function sumOctaves(octaves: { field: Float32Array; weight: number }[]): Float32Array {
  const sum = new Float32Array(SIZE * SIZE);
  for (const { field, weight } of octaves) {
    for (let i = 0; i < sum.length; i++) {
      sum[i] += weight * field[i];
    }
  }
  return standardise(sum).map((value) => 0.5 + DEVIATION * value);
}

function createTexels(): Uint8Array {
  const billows = sumOctaves(
    BILLOW_OCTAVES.map(({ cells, weight }) => ({ field: domes(cells), weight })),
  );
  const wisps = sumOctaves(
    WISP_CELLS.map((cells, octave) => ({
      field: valueNoise(cells, octave),
      weight: WISP_PERSISTENCE ** octave,
    })),
  );
  const bytes = new Uint8Array(4 * SIZE * SIZE);
  const toByte = (value: number): number => Math.round(255 * clamp(value, 0, 1));
  for (let y = 0; y < SIZE; y++) {
    for (let x = 0; x < SIZE; x++) {
      const texel = texelAt(x, y);
      const fallX = billows[texelAt(x - 1, y)] - billows[texelAt(x + 1, y)];
      const fallY = billows[texelAt(x, y - 1)] - billows[texelAt(x, y + 1)];
      bytes[4 * texel] = toByte(billows[texel]);
      bytes[4 * texel + 1] = toByte(0.5 + SLOPE_GAIN * fallX);
      bytes[4 * texel + 2] = toByte(0.5 + SLOPE_GAIN * fallY);
      bytes[4 * texel + 3] = toByte(wisps[texel]);
    }
  }
  return bytes;
}

let texels: Uint8Array | undefined;

/**
 * The detail of every puff and flame, as a tile: the height of billows, which way they face, and
 * wisps. Each particle shows its own part.
 */
export function createBillowMap(): DataTexture {
  texels ??= createTexels();
  return Object.assign(new DataTexture(texels, SIZE, SIZE), {
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    magFilter: LinearFilter,
    minFilter: LinearMipmapLinearFilter,
    generateMipmaps: true,
    needsUpdate: true,
  });
}
