import { hash01 } from "../../model/hash.js";

const fade = (x: number): number => x * x * (3 - 2 * x);

/** Adds smooth noise, from -amount to amount, with `columns` by `rows` bumps. It tiles. */
export function addValueNoise(
  field: Float32Array,
  width: number,
  columns: number,
  rows: number,
  amount: number,
  seed: number,
): void {
  const height = field.length / width;
  const knots = Float32Array.from(
    { length: columns * rows },
    (_, i) => amount * (2 * hash01(i, columns, seed) - 1),
  );
  const line = new Float32Array(columns + 1);
  for (let y = 0; y < height; y++) {
    const row = Math.floor((y * rows) / height);
    const up = fade((y * rows) / height - row);
    for (let i = 0; i <= columns; i++) {
      line[i] =
        knots[row * columns + (i % columns)] * (1 - up) +
        knots[((row + 1) % rows) * columns + (i % columns)] * up;
    }
    for (let x = 0; x < width; x++) {
      const column = Math.floor((x * columns) / width);
      field[y * width + x] +=
        line[column] + (line[column + 1] - line[column]) * fade((x * columns) / width - column);
    }
  }
}

/**
 * Adds domes round scattered points, `cells` to a side, to a square or a cube whose side is a power
 * of two. It tiles.
 */
export function addDomes(
  field: Float32Array,
  side: number,
  cells: number,
  amount: number,
  seed: number,
): void {
  const layers = field.length / side ** 2;
  const reach = side / cells;
  const nearest = new Float32Array(field.length).fill(reach * reach);
  const mask = side - 1;
  for (let cell = 0; cell < cells ** (layers > 1 ? 3 : 2); cell++) {
    const [px, py, pz] = [0, 1, 2].map(
      (axis) =>
        ((Math.floor(cell / cells ** axis) % cells) + hash01(cell, axis + 3 * cells, seed)) * reach,
    );
    for (
      let z = layers > 1 ? Math.ceil(pz - reach) : 0, lastZ = layers > 1 ? pz + reach : 0;
      z <= lastZ;
      z++
    ) {
      for (let y = Math.ceil(py - reach); y <= py + reach; y++) {
        const off = (layers > 1 ? (z - pz) * (z - pz) : 0) + (y - py) * (y - py);
        const row = ((z & mask) * side + (y & mask)) * side;
        const half = Math.sqrt(Math.max(0, reach * reach - off));
        for (let x = Math.ceil(px - half); x <= px + half; x++) {
          nearest[row + (x & mask)] = Math.min(
            nearest[row + (x & mask)],
            off + (x - px) * (x - px),
          );
        }
      }
    }
  }
  for (let i = 0; i < field.length; i++) {
    field[i] -= (amount * nearest[i]) / (reach * reach);
  }
}

/** Gives a field a mean of 0 and a deviation of 1. */
export function standardise(field: Float32Array): Float32Array {
  let [sum, squares] = [0, 0];
  for (let i = 0; i < field.length; i++) {
    sum += field[i];
    squares += field[i] * field[i];
  }
  const mean = sum / field.length;
  const deviation = Math.sqrt(squares / field.length - mean * mean);
  for (let i = 0; i < field.length; i++) {
    field[i] = (field[i] - mean) / deviation;
  }
  return field;
}
