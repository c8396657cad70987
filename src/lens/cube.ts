import type { Vec3 } from "../timeline/color.js";
import { quote } from "../timeline/errors.js";

const LARGEST_SIZE = 129;

/** A 3D look-up table. */
export interface Cube {
  size: number;
  /** The inputs that its first and last entries stand for. */
  low: Vec3;
  high: Vec3;
  /** Triples, with red changing fastest. */
  entries: number[];
}

/**
 * Reads the text of a `.cube` file, as Adobe's tools and Resolve write it. Throws a RangeError that
 * names the line.
 */
export function parseCube(text: string): Cube {
  const cube: Cube = { size: 0, low: [0, 0, 0], high: [1, 1, 1], entries: [] };
  text.split(/\r\n?|\n/).forEach((written, i) => {
    const words = written.replace(/#.*/, "").trim().split(/\s+/);
    const keyword = /^[a-z]\w{3,}$/i.test(words[0]) ? words.shift()!.toUpperCase() : undefined;
    const numbers = (count: number): number[] => {
      const read = words.map(Number);
      if (read.length !== count || !read.every(Number.isFinite)) {
        throw new RangeError(
          `line ${i + 1}, ${quote(written.trim())}, should hold ${count === 1 ? "one number" : `${count} numbers`}`,
        );
      }
      return read;
    };
    if (keyword === "LUT_1D_SIZE") {
      throw new RangeError(`line ${i + 1} begins a 1D table. Export a 3D LUT with no shaper`);
    }
    if (keyword === "LUT_3D_SIZE") {
      [cube.size] = numbers(1);
    } else if (keyword === "DOMAIN_MIN") {
      cube.low = numbers(3) as Vec3;
    } else if (keyword === "DOMAIN_MAX") {
      cube.high = numbers(3) as Vec3;
    } else if (keyword === "LUT_3D_INPUT_RANGE") {
      [cube.low, cube.high] = numbers(2).map((end): Vec3 => [end, end, end]);
    } else if (keyword === undefined && words[0] !== "") {
      cube.entries.push(...numbers(3));
    }
  });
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
