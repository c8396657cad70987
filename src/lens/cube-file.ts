import type { Vec3 } from "../timeline/color.js";
import { quote } from "../timeline/errors.js";

const LARGEST_SIZE = 129;
/** It is longer than any number that begins with a letter, such as `NaN`. */
const KEYWORD = /^[a-z]\w{3,}$/i;

/** A 3D look-up table. */
export interface Cube {
  size: number;
  /** The inputs that its first and last entries stand for. */
  low: Vec3;
  high: Vec3;
  /** Triples, with red changing fastest. */
  entries: number[];
}

function readLine(cube: Cube, line: string, lineNumber: number): void {
  const words = line.replace(/#.*/, "").trim().split(/\s+/);
  if (words[0] === "") {
    return;
  }
  const keyword = KEYWORD.test(words[0]) ? words.shift()!.toUpperCase() : undefined;

  function numbers(count: number): number[] {
    const values = words.map(Number);
    if (values.length === count && values.every(Number.isFinite)) {
      return values;
    }
    const wanted = count === 1 ? "one number" : `${count} numbers`;
    throw new RangeError(`line ${lineNumber}, ${quote(line.trim())}, should hold ${wanted}`);
  }

  switch (keyword) {
    case undefined:
      cube.entries.push(...numbers(3));
      break;
    case "LUT_1D_SIZE":
      throw new RangeError(`line ${lineNumber} begins a 1D table. Export a 3D LUT with no shaper`);
    case "LUT_3D_SIZE":
      cube.size = numbers(1)[0];
      break;
    case "DOMAIN_MIN":
      cube.low = numbers(3) as Vec3;
      break;
    case "DOMAIN_MAX":
      cube.high = numbers(3) as Vec3;
      break;
    case "LUT_3D_INPUT_RANGE": {
      const [low, high] = numbers(2);
      cube.low = [low, low, low];
      cube.high = [high, high, high];
    }
  }
}

/**
 * Reads a `.cube` file, as Adobe's tools and Resolve write it. Throws a RangeError that names the
 * line.
 */
export function parseCube(text: string): Cube {
  const cube: Cube = { size: 0, low: [0, 0, 0], high: [1, 1, 1], entries: [] };
  text.split(/\r\n?|\n/).forEach((line, i) => readLine(cube, line, i + 1));
  const { size, entries, low, high } = cube;
  if (!Number.isInteger(size) || size < 2 || size > LARGEST_SIZE) {
    throw new RangeError(`it needs a LUT_3D_SIZE from 2 to ${LARGEST_SIZE}`);
  }
  if (entries.length !== 3 * size ** 3) {
    throw new RangeError(
      `a table of size ${size} has ${size ** 3} rows, but this has ${entries.length / 3}`,
    );
  }
  if (low.some((end, c) => end >= high[c])) {
    throw new RangeError("its DOMAIN_MIN is not below its DOMAIN_MAX");
  }
  return cube;
}
