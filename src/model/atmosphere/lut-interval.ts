import { spanAt } from "../../time/span.js";
import { ACT_SLOTS, CH } from "../../timeline/layout.js";
import { clamp } from "../math.js";
import { STATE_WIDTH } from "../state.js";

/**
 * For each channel of the medium but its haze, the largest change across which two LUTs can be
 * interpolated. This file measures the distance between two media in these steps. That of
 * `sky.gas` is in its logarithm.
 */
const STEPS = {
  "sky.gas": 0.7,
  "sky.ozone": 250,
  "sky.hazeColor": 0.15,
  "sky.hazeForward": 0.1,
  "sky.hazeExponent": 0.7,
  "sky.hazeDispersion": 0.15,
  "sky.groundAlbedo": 0.25,
};

/** The channels that an interval follows. */
export const INTERVAL_CHANNELS = Object.keys(STEPS);

/** One axis for each number in those channels. */
const AXES = Object.entries(STEPS).flatMap(([name, step]) => {
  const { offset, width } = ACT_SLOTS.find((slot) => slot.name === name)!;
  return Array.from({ length: width }, (_, i) => ({ offset: offset + i, step }));
});

/** Where those channels lie in a state's `values`. */
export const INTERVAL_OFFSETS = AXES.map(({ offset }) => offset);

const sample = new Float64Array(STATE_WIDTH);
const startToEnd = new Float64Array(AXES.length);
const difference = new Float64Array(AXES.length);

/** Writes the steps along each axis from one medium to another, and returns the largest. */
function stepsBetween(from: Float64Array, to: Float64Array, out: Float64Array): number {
  // Keeps the logarithm finite. Less gas than this scatters next to nothing.
  const TRACE_OF_GAS = 1e-4;

  let largest = 0;
  for (let i = 0; i < AXES.length; i++) {
    const { offset, step } = AXES[i];
    const change =
      offset === CH.sky.gas
        ? Math.log((to[offset] + TRACE_OF_GAS) / (from[offset] + TRACE_OF_GAS))
        : to[offset] - from[offset];
    out[i] = change / step;
    largest = Math.max(largest, Math.abs(out[i]));
  }
  return largest;
}

/**
 * A stretch of film time over which the medium changes so little that its LUTs can be interpolated
 * from those at the two ends. The span between two knots is halved until that holds, so an interval
 * depends only on the keys near it, and never on what was asked before.
 */
export class LutInterval {
  /** The state's values at each end. */
  readonly startValues = new Float64Array(STATE_WIDTH);
  readonly endValues = new Float64Array(STATE_WIDTH);
  /** How far the medium last given to `canInterpolate` is from the start's to the end's. */
  progress = 0;
  /** The second at which it begins, which tells it from any other interval. */
  start = NaN;
  #end = NaN;
  readonly #knots: Float64Array;
  readonly #readMedium: (t: number, values: Float64Array) => void;

  /** The channels that `readMedium` writes are smooth between `knots`. */
  constructor(knots: Float64Array, readMedium: (t: number, values: Float64Array) => void) {
    // Only the first and last knots in each window of this length are used. Otherwise a curve baked
    // into keys would cost a LUT for every key.
    const KNOT_WINDOW_S = 2;

    const windowOf = (i: number): number => Math.floor(knots[i] / KNOT_WINDOW_S);
    this.#knots = knots.filter((_, i) => windowOf(i - 1) !== windowOf(i + 1));
    this.#readMedium = readMedium;
  }

  /** Becomes the interval that holds `t`. */
  moveTo(t: number): this {
    // How far the medium at the middle may be from the straight line between the ends.
    const MAX_MIDDLE_ERROR_STEPS = 0.015;
    // A jump of more than this, within the last sliver of a span, is a cut.
    const MIN_CUT_STEPS = 0.01;
    const SLIVER_SHARE = 1e-6;
    // A shorter interval would serve no more than a frame.
    const MIN_INTERVAL_S = 0.04;

    if (t >= this.start && t < this.#end) {
      return this;
    }
    const span = Math.min(spanAt(this.#knots, t), this.#knots.length - 2);
    let start = this.#knots[span];
    let end = this.#knots[span + 1];
    this.#readMedium(start, this.startValues);
    this.#readMedium(end, this.endValues);
    // A cut on the far knot belongs to the next span.
    this.#readMedium(end - (end - start) * SLIVER_SHARE, sample);
    if (stepsBetween(sample, this.endValues, difference) > MIN_CUT_STEPS) {
      this.endValues.set(sample);
    }
    while (end - start > MIN_INTERVAL_S) {
      const middle = (start + end) / 2;
      this.#readMedium(middle, sample);
      if (this.#project(sample) <= MAX_MIDDLE_ERROR_STEPS) {
        break;
      }
      if (t < middle) {
        this.endValues.set(sample);
        end = middle;
      } else {
        this.startValues.set(sample);
        start = middle;
      }
    }
    this.start = start;
    this.#end = end;
    return this;
  }

  /** Whether this medium is a mix of those at the two ends. */
  canInterpolate(values: Float64Array): boolean {
    const MAX_ERROR_STEPS = 0.04;
    return this.#project(values) <= MAX_ERROR_STEPS;
  }

  /**
   * Projects a medium onto the line between the ends. Sets `progress`, and returns the steps by
   * which the medium misses the line: Infinity if the ends are more than a step apart.
   */
  #project(values: Float64Array): number {
    if (stepsBetween(this.startValues, this.endValues, startToEnd) > 1) {
      return Infinity;
    }
    stepsBetween(this.startValues, values, difference);
    let along = 0;
    let lengthSquared = 0;
    for (let i = 0; i < AXES.length; i++) {
      along += difference[i] * startToEnd[i];
      lengthSquared += startToEnd[i] * startToEnd[i];
    }
    this.progress = lengthSquared > 0 ? clamp(along / lengthSquared, 0, 1) : 0;
    let error = 0;
    for (let i = 0; i < AXES.length; i++) {
      error = Math.max(error, Math.abs(difference[i] - this.progress * startToEnd[i]));
    }
    return error;
  }
}
