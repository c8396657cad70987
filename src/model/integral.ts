import { spanAt } from "../time/span.js";
import { clamp } from "./math.js";

type Curve = (t: number) => number;

/** Parts of one eased span. Enough for `bounce` and `elastic`. */
const PARTS = 24;
const NODE = Math.sqrt(3 / 5);
/**
 * A span is gentle if one step of Gauss's rule gets this close to its integral, as a share of it.
 */
const TOLERANCE = 1e-9;
const [LEVEL, GENTLE, BENT] = [0, 1, 2];

const scratch = new Float64Array(PARTS + 1);

/** Three-point Gauss-Legendre. It never reads the ends, where a cut may lie. */
function gauss(curve: Curve, from: number, to: number): number {
  const middle = (from + to) / 2;
  const half = (to - from) / 2;
  return (
    (half *
      (5 * curve(middle - half * NODE) + 8 * curve(middle) + 5 * curve(middle + half * NODE))) /
    9
  );
}

/**
 * The running integral of a curve from its first knot. The curve is smooth between knots; sums are
 * kept as they are needed.
 */
export class Integral {
  readonly #curve: Curve;
  readonly #knots: Float64Array;
  /**
   * The integral up to each knot, and each span's shape and first value. All are known for the
   * first `#summed` spans.
   */
  readonly #sums: Float64Array;
  readonly #shapes: Uint8Array;
  readonly #levels: Float64Array;
  #summed = 0;
  /** For each bent span that a time has fallen in, the sums up to its parts. */
  readonly #partSums = new Map<number, Float64Array>();

  /** `knots` ascend and cover every time that will be asked for. */
  constructor(curve: Curve, knots: Float64Array) {
    this.#curve = curve;
    this.#knots = knots;
    this.#sums = new Float64Array(knots.length);
    this.#levels = new Float64Array(knots.length);
    this.#shapes = new Uint8Array(knots.length);
  }

  at(t: number): number {
    const knots = this.#knots;
    const span = clamp(spanAt(knots, t), 0, knots.length - 2);
    while (this.#summed <= span) {
      this.#sum(this.#summed++);
    }
    const start = knots[span];
    const length = knots[span + 1] - start;
    const before = this.#sums[span];
    if (this.#shapes[span] === LEVEL) {
      return before + this.#levels[span] * (t - start);
    }
    if (this.#shapes[span] === GENTLE) {
      return before + gauss(this.#curve, start, t);
    }
    if (!this.#partSums.has(span)) {
      this.#partSums.set(span, this.#sumParts(span, new Float64Array(PARTS + 1)));
    }
    const part = clamp(Math.floor((PARTS * (t - start)) / length), 0, PARTS);
    return (
      before +
      this.#partSums.get(span)![part] +
      gauss(this.#curve, start + (length * part) / PARTS, t)
    );
  }

  #sum(span: number): void {
    const curve = this.#curve;
    const start = this.#knots[span];
    const end = this.#knots[span + 1];
    // Off the middle, about which many eases are symmetric.
    const split = start + (end - start) * 0.37;
    const level = curve(start);
    const isLevel = level === curve(split) && level === curve(start + (end - start) * 0.999);
    const whole = isLevel ? level * (end - start) : gauss(curve, start, end);
    const isGentle =
      isLevel ||
      Math.abs(gauss(curve, start, split) + gauss(curve, split, end) - whole) <
        TOLERANCE * Math.abs(whole);
    this.#levels[span] = level;
    this.#shapes[span] = isLevel ? LEVEL : isGentle ? GENTLE : BENT;
    this.#sums[span + 1] =
      this.#sums[span] + (isGentle ? whole : this.#sumParts(span, scratch)[PARTS]);
  }

  #sumParts(span: number, sums: Float64Array): Float64Array {
    const start = this.#knots[span];
    const length = this.#knots[span + 1] - start;
    for (let part = 0; part < PARTS; part++) {
      sums[part + 1] =
        sums[part] +
        gauss(this.#curve, start + (length * part) / PARTS, start + (length * (part + 1)) / PARTS);
    }
    return sums;
  }
}
