// Noise that tiles, made on the CPU. A field is its texels, row after row.
import { hash01 } from "../../model/hash.js";

const fade = (x: number): number => x * x * (3 - 2 * x);

/** Adds smooth noise, from -amplitude to amplitude, with `columns` by `rows` bumps. */
export function addValueNoise(
  field: Float32Array,
  width: number,
  columns: number,
  rows: number,
  amplitude: number,
  seed: number,
): void {
  const height = field.length / width;
  const lattice = Float32Array.from(
    { length: columns * rows },
    (_, i) => amplitude * (2 * hash01(i, columns, seed) - 1),
  );
  /** The lattice, interpolated to the height of one row of texels. */
  const line = new Float32Array(columns + 1);
  for (let y = 0; y < height; y++) {
    const row = Math.floor((y * rows) / height);
    const up = fade((y * rows) / height - row);
    const below = row * columns;
    const above = ((row + 1) % rows) * columns;
    for (let i = 0; i <= columns; i++) {
      line[i] = lattice[below + (i % columns)] * (1 - up) + lattice[above + (i % columns)] * up;
    }
    for (let x = 0; x < width; x++) {
      const column = Math.floor((x * columns) / width);
      const across = fade((x * columns) / width - column);
      field[y * width + x] += line[column] + (line[column + 1] - line[column]) * across;
    }
  }
}

/**
 * Adds inverted Worley noise: domes round scattered points, `cells` to a side. The field is a
 * square or a cube, and its `size` a power of two.
 */
export function addWorleyNoise(
  field: Float32Array,
  size: number,
  cells: number,
  amplitude: number,
  seed: number,
): void {
  const isCube = field.length > size ** 2;
  const cellSize = size / cells;
  const reachSquared = cellSize * cellSize;
  const wrapMask = size - 1;
  /** Each texel's squared distance to the nearest point, up to the reach. */
  const nearest = new Float32Array(field.length).fill(reachSquared);

  for (let cell = 0; cell < cells ** (isCube ? 3 : 2); cell++) {
    const [pointX, pointY, pointZ] = [0, 1, 2].map((axis) => {
      const corner = Math.floor(cell / cells ** axis) % cells;
      return (corner + hash01(cell, axis + 3 * cells, seed)) * cellSize;
    });
    const firstZ = isCube ? Math.ceil(pointZ - cellSize) : 0;
    const lastZ = isCube ? pointZ + cellSize : 0;
    for (let z = firstZ; z <= lastZ; z++) {
      const dz = isCube ? z - pointZ : 0;
      for (let y = Math.ceil(pointY - cellSize); y <= pointY + cellSize; y++) {
        const toRowSquared = dz * dz + (y - pointY) * (y - pointY);
        const halfChord = Math.sqrt(Math.max(0, reachSquared - toRowSquared));
        const rowStart = ((z & wrapMask) * size + (y & wrapMask)) * size;
        for (let x = Math.ceil(pointX - halfChord); x <= pointX + halfChord; x++) {
          const texel = rowStart + (x & wrapMask);
          nearest[texel] = Math.min(nearest[texel], toRowSquared + (x - pointX) * (x - pointX));
        }
      }
    }
  }
  for (let i = 0; i < field.length; i++) {
    field[i] -= (amplitude * nearest[i]) / reachSquared;
  }
}

/** Gives a field a mean of 0 and a deviation of 1. */
export function standardise(field: Float32Array): Float32Array {
  let sum = 0;
  let sumOfSquares = 0;
  for (let i = 0; i < field.length; i++) {
    sum += field[i];
    sumOfSquares += field[i] * field[i];
  }
  const mean = sum / field.length;
  const deviation = Math.sqrt(sumOfSquares / field.length - mean * mean);
  for (let i = 0; i < field.length; i++) {
    field[i] = (field[i] - mean) / deviation;
  }
  return field;
}
