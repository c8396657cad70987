import { spanAt } from "../time/span.js";
import { clamp } from "./math.js";

type Curve = (t: number) => number;

/** Parts of one eased span. Enough for `bounce` and `elastic`. */
const PARTS = 24;
/** Three-point Gauss-Legendre samples the middle, and this share of the way to each end. */
const GAUSS_NODE = Math.sqrt(3 / 5);

// How a span is integrated: as a constant, by one step of Gauss's rule, or by one for each part.
const CONSTANT = 0;
const ONE_STEP = 1;
const IN_PARTS = 2;

const scratch = new Float64Array(PARTS + 1);

/** Three-point Gauss-Legendre. It never reads the ends, where a cut may lie. */
function gauss(curve: Curve, from: number, to: number): number {
  const middle = (from + to) / 2;
  const half = (to - from) / 2;
  const offset = half * GAUSS_NODE;
  const weighted = 5 * curve(middle - offset) + 8 * curve(middle) + 5 * curve(middle + offset);
  return (half * weighted) / 9;
}

/**
 * The running integral of a curve from its first knot. The curve is smooth between knots; sums are
 * kept as they are needed.
 */
export class Integral {
  readonly #curve: Curve;
  readonly #knots: Float64Array;
  /**
   * The integral up to each knot, and each span's method and first value. All are known for the
   * first `#summed` spans.
   */
  readonly #sums: Float64Array;
  readonly #methods: Uint8Array;
  readonly #firstValues: Float64Array;
  #summed = 0;
  /** For each span in parts that a time has fallen in, the sums up to its parts. */
  readonly #partSums = new Map<number, Float64Array>();

  /** `knots` ascend and cover every time that will be asked for. */
  constructor(curve: Curve, knots: Float64Array) {
    this.#curve = curve;
    this.#knots = knots;
    this.#sums = new Float64Array(knots.length);
    this.#firstValues = new Float64Array(knots.length);
    this.#methods = new Uint8Array(knots.length);
  }

  at(t: number): number {
    const knots = this.#knots;
    const span = clamp(spanAt(knots, t), 0, knots.length - 2);
    while (this.#summed <= span) {
      this.#sum(this.#summed);
      this.#summed++;
    }
    const start = knots[span];
    const length = knots[span + 1] - start;
    const before = this.#sums[span];
    if (this.#methods[span] === CONSTANT) {
      return before + this.#firstValues[span] * (t - start);
    }
    if (this.#methods[span] === ONE_STEP) {
      return before + gauss(this.#curve, start, t);
    }
    if (!this.#partSums.has(span)) {
      this.#partSums.set(span, this.#sumParts(span, new Float64Array(PARTS + 1)));
    }
    const part = clamp(Math.floor((PARTS * (t - start)) / length), 0, PARTS);
    const partStart = start + (length * part) / PARTS;
    return before + this.#partSums.get(span)![part] + gauss(this.#curve, partStart, t);
  }

  #sum(span: number): void {
    // The relative error within which one step of Gauss's rule serves for a whole span.
    const TOLERANCE = 1e-9;
    // A span is tested at these shares of it. The first is off the middle, about which many eases
    // are symmetric.
    const SPLIT_SHARE = 0.37;
    const NEAR_END_SHARE = 0.999;

    const curve = this.#curve;
    const start = this.#knots[span];
    const end = this.#knots[span + 1];
    const split = start + (end - start) * SPLIT_SHARE;
    const nearEnd = start + (end - start) * NEAR_END_SHARE;
    const first = curve(start);
    let method = CONSTANT;
    let area = first * (end - start);
    if (first !== curve(split) || first !== curve(nearEnd)) {
      area = gauss(curve, start, end);
      const inTwoSteps = gauss(curve, start, split) + gauss(curve, split, end);
      method = Math.abs(inTwoSteps - area) < TOLERANCE * Math.abs(area) ? ONE_STEP : IN_PARTS;
    }
    if (method === IN_PARTS) {
      area = this.#sumParts(span, scratch)[PARTS];
    }
    this.#firstValues[span] = first;
    this.#methods[span] = method;
    this.#sums[span + 1] = this.#sums[span] + area;
  }

  #sumParts(span: number, sums: Float64Array): Float64Array {
    const start = this.#knots[span];
    const length = this.#knots[span + 1] - start;
    for (let part = 0; part < PARTS; part++) {
      const from = start + (length * part) / PARTS;
      const to = start + (length * (part + 1)) / PARTS;
      sums[part + 1] = sums[part] + gauss(this.#curve, from, to);
    }
    return sums;
  }
}
