import { spanAt } from "../time/span.js";
import type { Ease } from "./ease.js";
import type { Path } from "./errors.js";

export interface TrackData {
  /** Numbers in one value: 1, or 3 for a colour or a vector. */
  width: number;
  /** Ascending. Two equal times are a cut. */
  times: Float64Array;
  values: Float64Array;
  /** The way into each key; `undefined` is linear. */
  eases: readonly (Ease | undefined)[];
  min: number;
  max: number;
  /** What `times` measure: film seconds, or the day fraction. */
  clock: "film" | "day";
  /** Where the channel was written. */
  path: Path;
}

/** One written channel: a constant, or keys. It holds outside its keys. */
export class Track implements TrackData {
  readonly width: number;
  readonly times: Float64Array;
  readonly values: Float64Array;
  readonly eases: readonly (Ease | undefined)[];
  readonly min: number;
  readonly max: number;
  readonly clock: "film" | "day";
  readonly path: Path;

  constructor(data: TrackData) {
    this.width = data.width;
    this.times = data.times;
    this.values = data.values;
    this.eases = data.eases;
    this.min = data.min;
    this.max = data.max;
    this.clock = data.clock;
    this.path = data.path;
  }

  static constant(value: readonly number[], path: Path = []): Track {
    const values = Float64Array.from(value);
    return new Track({
      width: value.length,
      times: Float64Array.of(0),
      values,
      eases: [],
      min: -Infinity,
      max: Infinity,
      clock: "film",
      path,
    });
  }

  get isConstant(): boolean {
    return this.times.length === 1;
  }

  /** The value at `t` of a one-number track. */
  at(t: number): number {
    this.writeAt(t, scratch, 0);
    return scratch[0];
  }

  /** Writes the value at `t` into `out`, from `offset`. */
  writeAt(t: number, out: Float64Array | Float32Array | number[], offset = 0): void {
    // V8 boxes a number that crosses a call. This method is small enough to be inlined, so `t`
    // crosses none.
    timeArgument[0] = t;
    this.#write(out, offset);
  }

  #write(out: Float64Array | Float32Array | number[], offset: number): void {
    const { times, values, width } = this;
    const t = timeArgument[0];
    const key = spanAt(times, t);
    if (key < 0 || key === times.length - 1 || t === times[key]) {
      const held = Math.max(key, 0) * width;
      for (let i = 0; i < width; i++) {
        out[offset + i] = values[held + i];
      }
      return;
    }
    const progress = (t - times[key]) / (times[key + 1] - times[key]);
    const ease = this.eases[key + 1];
    const eased = ease ? ease(progress) : progress;
    for (let i = 0, from = key * width; i < width; i++, from++) {
      const value = values[from] + (values[from + width] - values[from]) * eased;
      out[offset + i] = Math.min(this.max, Math.max(this.min, value));
    }
  }
}

const timeArgument = new Float64Array(1);
const scratch = new Float64Array(3);
