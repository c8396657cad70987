import { spanAt } from "../../time/span.js";
import { ACT_SLOTS, CH } from "../../timeline/layout.js";
import { clamp } from "../math.js";
import { STATE_WIDTH } from "../state.js";

/**
 * For each channel of the air but its haze, the change across which two tables can be mixed. That
 * of gas is in its logarithm.
 */
const STRIDES = {
  "sky.gas": 0.7,
  "sky.ozone": 250,
  "sky.hazeColor": 0.15,
  "sky.hazeForward": 0.1,
  "sky.hazeExponent": 0.7,
  "sky.hazeDispersion": 0.15,
  "sky.groundAlbedo": 0.25,
};
/** Less gas than this scatters next to nothing. */
const TRACE_OF_GAS = 1e-4;
/**
 * Strides by which the air may stray from the straight way between a bracket's ends: at its middle,
 * and anywhere.
 */
const MOST_BOW = 0.015;
const MOST_STRAY = 0.04;
/** A shorter bracket would serve no more than a frame. */
const SHORTEST_S = 0.04;
/**
 * Only the first and last knots in each stretch of this length are kept, or a curve baked into keys
 * would cost a table a key.
 */
const CROWD_S = 2;

export const AIR_NAMES = Object.keys(STRIDES);

const AXES = Object.entries(STRIDES).flatMap(([name, stride]) => {
  const { offset, width } = ACT_SLOTS.find((slot) => slot.name === name)!;
  return Array.from({ length: width }, (_, i) => ({ offset: offset + i, stride }));
});

/** Where those channels lie in a state's `values`. */
export const AIR_OFFSETS = AXES.map(({ offset }) => offset);

const middle = new Float64Array(STATE_WIDTH);
const [chord, reach] = [new Float64Array(AXES.length), new Float64Array(AXES.length)];

/** Writes the strides along each axis from one air to another, and returns the most. */
function stridesBetween(from: Float64Array, to: Float64Array, out: Float64Array): number {
  let most = 0;
  for (let i = 0; i < AXES.length; i++) {
    const { offset, stride } = AXES[i];
    out[i] =
      (offset === CH.sky.gas
        ? Math.log((to[offset] + TRACE_OF_GAS) / (from[offset] + TRACE_OF_GAS))
        : to[offset] - from[offset]) / stride;
    most = Math.max(most, Math.abs(out[i]));
  }
  return most;
}

/**
 * Two moments round a second, whose airs are so alike that the second's tables can be mixed from
 * theirs, and need no building. The span between two keys is halved until that holds, so a bracket
 * depends on the keys near it alone, and never on what was asked before.
 */
export class Bracket {
  /** The state's values at each end. */
  readonly first = new Float64Array(STATE_WIDTH);
  readonly last = new Float64Array(STATE_WIDTH);
  /** How far the air last given to `holds` is from `first` to `last`. */
  between = 0;
  /** The second at which it begins, which tells it from any other. */
  from = NaN;
  readonly #knots: Float64Array;
  readonly #read: (t: number, values: Float64Array) => void;
  #to = NaN;

  /** The air that `read` writes is smooth between `knots`. */
  constructor(knots: Float64Array, read: (t: number, values: Float64Array) => void) {
    this.#knots = knots.filter(
      (_, i) => Math.floor(knots[i - 1] / CROWD_S) !== Math.floor(knots[i + 1] / CROWD_S),
    );
    this.#read = read;
  }

  /** Moves to the bracket round `t`. */
  moveTo(t: number): this {
    if (t >= this.from && t < this.#to) {
      return this;
    }
    const span = Math.min(spanAt(this.#knots, t), this.#knots.length - 2);
    let from = this.#knots[span];
    let to = this.#knots[span + 1];
    this.#read(from, this.first);
    this.#read(to, this.last);
    // A cut on the far knot belongs to the next span.
    this.#read(to - (to - from) * 1e-6, middle);
    if (stridesBetween(middle, this.last, reach) > 0.01) {
      this.last.set(middle);
    }
    while (to - from > SHORTEST_S) {
      const half = (from + to) / 2;
      this.#read(half, middle);
      if (this.#strayOf(middle) <= MOST_BOW) {
        break;
      }
      (t < half ? this.last : this.first).set(middle);
      if (t < half) {
        to = half;
      } else {
        from = half;
      }
    }
    this.from = from;
    this.#to = to;
    return this;
  }

  /** Whether this air is a mix of the two ends. */
  holds(values: Float64Array): boolean {
    return this.#strayOf(values) <= MOST_STRAY;
  }

  /**
   * Sets `between`, and returns the strides from that point of the chord to the air. Infinity if
   * the ends are too far apart.
   */
  #strayOf(values: Float64Array): number {
    if (stridesBetween(this.first, this.last, chord) > 1) {
      return Infinity;
    }
    stridesBetween(this.first, values, reach);
    let along = 0;
    let squared = 0;
    for (let i = 0; i < AXES.length; i++) {
      along += reach[i] * chord[i];
      squared += chord[i] * chord[i];
    }
    this.between = squared > 0 ? clamp(along / squared, 0, 1) : 0;
    let stray = 0;
    for (let i = 0; i < AXES.length; i++) {
      stray = Math.max(stray, Math.abs(reach[i] - this.between * chord[i]));
    }
    return stray;
  }
}
