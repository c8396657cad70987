import { spanAt } from "../time/span.js";
import type { Track } from "./track.js";

export interface Burst {
  t: number;
  count: number;
}

/** Particles by which the integral over one part of an eased span may be off. */
const TOLERANCE = 0.01;
/**
 * An eased span is cut into at least this many parts, so that no bounce falls between the samples.
 */
const PARTS = 16;
/** The most times that Simpson's rule halves a part. */
const MAX_DEPTH = 24;

/**
 * When an emitter's particles are due: the integral of its rate, and its bursts. Each answer
 * depends only on the keys round the times asked for.
 */
export class Emission {
  readonly #rate: Track;
  /** Ascending. */
  readonly burstTimes: Float64Array;
  /** The particles in the bursts before each one. */
  readonly #burstSums = [0];
  /** No particle is born before `start` or after `end`. */
  readonly start: number;
  readonly end: number;

  /** `earliest` is 0, or before it for an emitter that is already running. */
  constructor(rate: Track, bursts: readonly Burst[], earliest: number) {
    const sorted = bursts.toSorted((a, b) => a.t - b.t);
    this.#rate = rate;
    this.burstTimes = Float64Array.from(sorted, ({ t }) => t);
    sorted.forEach(({ count }, i) => this.#burstSums.push(this.#burstSums[i] + count));
    const { times, values } = rate;
    const first = values.findIndex((value) => value > 0);
    const last = values.findLastIndex((value) => value > 0);
    // The rate is above 0 from the key before the first such value to the key after the last.
    const rateStart = first < 0 ? Infinity : (times[first - 1] ?? -Infinity);
    const rateEnd = last < 0 ? -Infinity : (times[last + 1] ?? Infinity);
    const firstBurst = sorted[0]?.t ?? Infinity;
    const lastBurst = sorted.at(-1)?.t ?? -Infinity;
    this.start = Math.max(earliest, Math.min(rateStart, firstBurst));
    this.end = Math.max(rateEnd, lastBurst);
  }

  /** The particles due from `from` up to `to`. Bursts at `to` count only if `includesEnd`. */
  due(from: number, to: number, includesEnd: boolean): number {
    from = Math.max(from, this.start);
    if (to < from || from > this.end) {
      return 0;
    }
    const bursts =
      this.burstTimes.length === 0
        ? 0
        : this.#burstsBy(to, includesEnd) - this.#burstsBy(from, false);
    return bursts + this.#integrateRate(from, to);
  }

  #burstsBy(t: number, includesEnd: boolean): number {
    let last = spanAt(this.burstTimes, t);
    if (!includesEnd) {
      while (last >= 0 && this.burstTimes[last] === t) {
        last--;
      }
    }
    return this.#burstSums[last + 1];
  }

  #integrateRate(from: number, to: number): number {
    const { times, values, eases } = this.#rate;
    let sum = 0;
    for (let key = spanAt(times, from); from < to; key++) {
      const isLast = key === times.length - 1;
      const until = isLast ? to : Math.min(to, times[key + 1]);
      if (key < 0 || isLast || values[key] === values[key + 1]) {
        sum += values[Math.max(key, 0)] * (until - from);
      } else if (until > from) {
        sum += eases[key + 1]
          ? this.#integrateEased(key, from, until)
          : this.#rateIn(key, (from + until) / 2) * (until - from);
      }
      from = until;
    }
    return sum;
  }

  /**
   * The rate on the way from one key to the next. Unlike the track, it does not jump at a cut on
   * the far end.
   */
  #rateIn(key: number, t: number): number {
    const { times, values, eases } = this.#rate;
    const progress = (t - times[key]) / (times[key + 1] - times[key]);
    const ease = eases[key + 1];
    const eased = ease ? ease(progress) : progress;
    return Math.max(0, values[key] + (values[key + 1] - values[key]) * eased);
  }

  #integrateEased(key: number, from: number, to: number): number {
    const { times } = this.#rate;
    const parts = Math.ceil((PARTS * (to - from)) / (times[key + 1] - times[key]));
    let sum = 0;
    for (let part = 0; part < parts; part++) {
      const start = from + ((to - from) * part) / parts;
      const end = from + ((to - from) * (part + 1)) / parts;
      const first = this.#rateIn(key, start);
      const middle = this.#rateIn(key, (start + end) / 2);
      const last = this.#rateIn(key, end);
      sum += this.#simpson(key, start, end, first, middle, last, MAX_DEPTH);
    }
    return sum;
  }

  /**
   * Adaptive Simpson's rule, which finds the jumps of `steps` and the corners of `bounce`. `first`,
   * `middle` and `last` are the rates already known.
   */
  #simpson(
    key: number,
    from: number,
    to: number,
    first: number,
    middle: number,
    last: number,
    depth: number,
  ): number {
    const length = to - from;
    const early = this.#rateIn(key, from + length / 4);
    const late = this.#rateIn(key, to - length / 4);
    const fine = (length * (first + 4 * early + 2 * middle + 4 * late + last)) / 12;
    const coarse = (length * (first + 4 * middle + last)) / 6;
    if (depth === 0 || Math.abs(fine - coarse) < TOLERANCE) {
      return fine;
    }
    const half = from + length / 2;
    return (
      this.#simpson(key, from, half, first, early, middle, depth - 1) +
      this.#simpson(key, half, to, middle, late, last, depth - 1)
    );
  }
}
