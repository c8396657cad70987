import { DataTexture, LinearFilter, LinearMipmapLinearFilter, RepeatWrapping } from "three";
import { hash01 } from "../../model/hash.js";
import { clamp, lerp, smoothstep } from "../../model/math.js";
import { standardise } from "../clouds/fields.js";

const SIZE = 256;
const MASK = SIZE - 1;

/** Smooth noise in [0, 1] that tiles, with `cells` bumps each way. */
function valueNoise(cells: number, seed: number): Float32Array {
  const lattice = Float32Array.from({ length: cells * cells }, (_, i) => hash01(seed, i));
  const field = new Float32Array(SIZE * SIZE);
  for (let i = 0; i < field.length; i++) {
    const [x, y] = [((i & MASK) * cells) / SIZE, (Math.floor(i / SIZE) * cells) / SIZE];
    const [left, right] = [Math.floor(x), (Math.floor(x) + 1) % cells];
    const [low, high] = [Math.floor(y) * cells, ((Math.floor(y) + 1) % cells) * cells];
    const across = smoothstep(0, 1, x - left);
    field[i] = lerp(
      lerp(lattice[low + left], lattice[low + right], across),
      lerp(lattice[high + left], lattice[high + right], across),
      smoothstep(0, 1, y % 1),
    );
  }
  return field;
}

/** The top of a heap of domes, one to a cell, in [0, 1]. */
function domes(cells: number): Float32Array {
  const field = new Float32Array(SIZE * SIZE);
  const cell = SIZE / cells;
  for (let i = 0; i < cells * cells; i++) {
    const [middleX, middleY] = [
      ((i % cells) + hash01(cells, i, 0)) * cell,
      (Math.floor(i / cells) + hash01(cells, i, 1)) * cell,
    ];
    const top = lerp(0.7, 1, hash01(cells, i, 2));
    const radius = 1.15 * top * cell;
    for (let y = Math.ceil(middleY - radius); y < middleY + radius; y++) {
      for (let x = Math.ceil(middleX - radius); x < middleX + radius; x++) {
        const at = (y & MASK) * SIZE + (x & MASK);
        field[at] = Math.max(
          field[at],
          top * (1 - ((x - middleX) ** 2 + (y - middleY) ** 2) / radius ** 2),
        );
      }
    }
  }
  return field;
}

/** A weighted sum of fields, with a mean of 0.5 and a deviation of 0.18. */
function blend(layers: [field: Float32Array, weight: number][]): Float32Array {
  const sum = new Float32Array(SIZE * SIZE);
  for (const [field, weight] of layers) {
    for (let i = 0; i < sum.length; i++) sum[i] += weight * field[i];
  }
  return standardise(sum).map((value) => 0.5 + 0.18 * value);
}

let texels: Uint8Array | undefined;

function paint(): Uint8Array {
  const billows = blend([
    [domes(5), 1],
    [domes(11), 0.48],
    [domes(24), 0.2],
    [domes(52), 0.08],
  ]);
  const wisps = blend(
    [4, 7, 13, 27, 53].map((cells, octave) => [valueNoise(cells, octave), 0.58 ** octave]),
  );
  const data = new Uint8Array(4 * SIZE * SIZE);
  const byte = (value: number): number => Math.round(255 * clamp(value, 0, 1));
  for (let y = 0, at = 0; y < SIZE; y++) {
    for (let x = 0; x < SIZE; x++, at++) {
      data[4 * at] = byte(billows[at]);
      data[4 * at + 1] = byte(
        0.5 + 2.5 * (billows[y * SIZE + ((x - 1) & MASK)] - billows[y * SIZE + ((x + 1) & MASK)]),
      );
      data[4 * at + 2] = byte(
        0.5 + 2.5 * (billows[((y - 1) & MASK) * SIZE + x] - billows[((y + 1) & MASK) * SIZE + x]),
      );
      data[4 * at + 3] = byte(wisps[at]);
    }
  }
  return data;
}

/**
 * The detail of every puff and flame, as a tile: the height of billows, which way they face, and
 * wisps. Each particle shows its own part.
 */
export function createBillowMap(): DataTexture {
  const texture = new DataTexture((texels ??= paint()), SIZE, SIZE);
  return Object.assign(texture, {
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    magFilter: LinearFilter,
    minFilter: LinearMipmapLinearFilter,
    generateMipmaps: true,
    needsUpdate: true,
  });
}
