import { spanAt } from "../time/span.js";

type Curve = (t: number) => number;

/** Parts of one eased span. Enough for `bounce` and `elastic`. */
const PARTS = 24;
const NODE = Math.sqrt(3 / 5);

/** Three-point Gauss-Legendre. It never reads the ends, where a cut may lie. */
export function gauss(curve: Curve, from: number, to: number): number {
  const middle = (from + to) / 2;
  const half = (to - from) / 2;
  return (half * (5 * curve(middle - half * NODE) + 8 * curve(middle) + 5 * curve(middle + half * NODE))) / 9;
}

/** The running integral of a curve from its first knot. The curve is smooth between knots; sums are kept as they are needed. */
export class Integral {
  readonly #curve: Curve;
  readonly #knots: Float64Array;
  readonly #sums = [0];

  /** `knots` ascend and cover every time that will be asked for. */
  constructor(curve: Curve, knots: Float64Array) {
    this.#curve = curve;
    this.#knots = knots;
  }

  at(t: number): number {
    const knots = this.#knots;
    const sums = this.#sums;
    const span = Math.min(Math.max(spanAt(knots, t), 0), knots.length - 2);
    while (sums.length <= span) sums.push(sums[sums.length - 1] + this.#within(sums.length - 1, knots[sums.length]));
    return sums[span] + this.#within(span, t);
  }

  #within(span: number, t: number): number {
    const curve = this.#curve;
    const start = this.#knots[span];
    const length = this.#knots[span + 1] - start;
    const level = curve(start);
    if (level === curve(start + length * 0.37) && level === curve(start + length * 0.999)) return level * (t - start);
    let sum = 0;
    for (let part = 0; part < PARTS && start + (length * part) / PARTS < t; part++) {
      sum += gauss(curve, start + (length * part) / PARTS, Math.min(t, start + (length * (part + 1)) / PARTS));
    }
    return sum;
  }
}
