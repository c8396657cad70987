import type { Vec3 } from "../timeline/color.js";
import { quote } from "../timeline/errors.js";

const LARGEST_SIZE = { "1D": 65_536, "3D": 129 };
/** It is longer than any number that begins with a letter, such as `NaN`. */
const KEYWORD = /^[a-z]\w{3,}$/i;
/** Where video range puts black and white: codes 64 and 940 of ten bits. */
const VIDEO_BLACK = 64 / 1023;
const VIDEO_WHITE = 940 / 1023;

/** The inputs that a table's first and last entries stand for. */
interface Domain {
  low: Vec3;
  high: Vec3;
}

export interface Table extends Domain {
  /** Entries on a side. */
  size: number;
  /** Triples. In a 3D table, red changes fastest. */
  entries: number[];
}

/** One table or both, from full range to full range. */
export interface Cube {
  /** A 1D table, which comes first. Before a 3D one it is called a shaper. */
  curves?: Table;
  /** A 3D table. */
  lattice?: Table;
}

type Dimensions = keyof typeof LARGEST_SIZE;

/** What a file's lines say. */
interface Written {
  sizes: Partial<Record<Dimensions, number>>;
  /** Resolve gives each table a range. */
  ranges: Partial<Record<Dimensions, Domain>>;
  /** Adobe's tools give the file one. */
  domain: Domain;
  takesVideoRange: boolean;
  givesVideoRange: boolean;
  entries: number[];
}

const greyDomain = ([low, high]: number[]): Domain => ({
  low: [low, low, low],
  high: [high, high, high],
});

function readLine(written: Written, line: string, lineNumber: number): void {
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
      written.entries.push(...numbers(3));
      break;
    case "LUT_1D_SIZE":
      written.sizes["1D"] = numbers(1)[0];
      break;
    case "LUT_3D_SIZE":
      written.sizes["3D"] = numbers(1)[0];
      break;
    case "LUT_1D_INPUT_RANGE":
      written.ranges["1D"] = greyDomain(numbers(2));
      break;
    case "LUT_3D_INPUT_RANGE":
      written.ranges["3D"] = greyDomain(numbers(2));
      break;
    case "DOMAIN_MIN":
      written.domain.low = numbers(3) as Vec3;
      break;
    case "DOMAIN_MAX":
      written.domain.high = numbers(3) as Vec3;
      break;
    case "LUT_IN_VIDEO_RANGE":
      written.takesVideoRange = true;
      break;
    case "LUT_OUT_VIDEO_RANGE":
      written.givesVideoRange = true;
  }
}

function checkSizes({ sizes, entries }: Written): void {
  const declared = Object.entries(sizes) as [Dimensions, number][];
  if (declared.length === 0) {
    throw new RangeError("it needs a LUT_3D_SIZE or a LUT_1D_SIZE");
  }
  for (const [dimensions, size] of declared) {
    const largest = LARGEST_SIZE[dimensions];
    if (!Number.isInteger(size) || size < 2 || size > largest) {
      throw new RangeError(`it needs a LUT_${dimensions}_SIZE from 2 to ${largest}`);
    }
  }
  const rows = (sizes["1D"] ?? 0) + (sizes["3D"] ?? 0) ** 3;
  if (entries.length !== 3 * rows) {
    const tables = declared.map(([dimensions, size]) => `a ${dimensions} table of size ${size}`);
    throw new RangeError(
      `${tables.join(" with ")} has ${rows} rows, but this has ${entries.length / 3}`,
    );
  }
}

function tableOf(written: Written, dimensions: Dimensions): Table | undefined {
  const { sizes, ranges, domain, entries } = written;
  const size = sizes[dimensions];
  if (size === undefined) {
    return undefined;
  }
  const curvesEnd = 3 * (sizes["1D"] ?? 0);
  const isAfterShaper = dimensions === "3D" && curvesEnd > 0;
  const { low, high } = ranges[dimensions] ?? (isAfterShaper ? greyDomain([0, 1]) : domain);
  if (low.some((end, c) => end >= high[c])) {
    throw new RangeError(
      ranges[dimensions]
        ? `its LUT_${dimensions}_INPUT_RANGE does not rise`
        : "its DOMAIN_MIN is not below its DOMAIN_MAX",
    );
  }
  const own = dimensions === "1D" ? entries.slice(0, curvesEnd) : entries.slice(curvesEnd);
  return { size, low, high, entries: own };
}

const fullFromVideo = (level: number): number =>
  (level - VIDEO_BLACK) / (VIDEO_WHITE - VIDEO_BLACK);

/**
 * Reads a `.cube` file, as Adobe's tools and Resolve write it. Throws a RangeError that names the
 * line.
 */
export function parseCube(text: string): Cube {
  const written: Written = {
    sizes: {},
    ranges: {},
    domain: greyDomain([0, 1]),
    takesVideoRange: false,
    givesVideoRange: false,
    entries: [],
  };
  text.split(/\r\n?|\n/).forEach((line, i) => readLine(written, line, i + 1));
  checkSizes(written);
  const curves = tableOf(written, "1D");
  const lattice = tableOf(written, "3D");
  if (written.takesVideoRange) {
    const first = (curves ?? lattice)!;
    first.low = first.low.map(fullFromVideo) as Vec3;
    first.high = first.high.map(fullFromVideo) as Vec3;
  }
  if (written.givesVideoRange) {
    const last = (lattice ?? curves)!;
    last.entries = last.entries.map(fullFromVideo);
  }
  return { curves, lattice };
}
