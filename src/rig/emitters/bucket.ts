import { KEYED, SLICE } from "../../../shaders/emitters/layout.js";
import type { Births } from "../../model/births.js";
import type { Integral } from "../../model/integral.js";
import { lerp, RAD_PER_DEG } from "../../model/math.js";
import type { Travel } from "../../model/travel.js";
import { spanAt } from "../../time/span.js";
import type { Emitter } from "../../timeline/emitters.js";

const CHANNELS = [
  "position",
  "size",
  "velocity",
  "opacity",
  "color",
  "glow",
  "extent",
  "sites",
  "spread",
  "outward",
] as const;

/**
 * Within a slice births are even and keyed values are straight, so a span over which either curves
 * is cut into this many.
 */
const SLICES_PER_CURVE = 4;
/** A slice's end is read this far along it, since a cut at the very end belongs to the next. */
const JUST_BEFORE_END = 1 - 1e-6;

/** Before second 0, the wind of second 0 has always been blowing. */
function windTravelAt(wind: Integral, t: number): number {
  const INSTANT_S = 0.001;
  return t < 0 ? (t / INSTANT_S) * wind.at(INSTANT_S) : wind.at(t);
}

const nextAfter = (times: Float64Array, t: number): number =>
  times[spanAt(times, t) + 1] ?? Infinity;

/** The first key, burst or start after `t`. */
function nextChange(emitter: Emitter, t: number): number {
  const { burstTimes, start } = emitter.emission;
  let next = Math.min(nextAfter(emitter.rate.times, t), nextAfter(burstTimes, t));
  if (start > t) {
    next = Math.min(next, start);
  }
  for (let i = 0; i < CHANNELS.length; i++) {
    next = Math.min(next, nextAfter(emitter[CHANNELS[i]].times, t));
  }
  return next;
}

/** Whether the rate is changing at `t`, or a keyed value is being eased. */
function curvesAt(emitter: Emitter, t: number): boolean {
  const { times, values } = emitter.rate;
  const key = spanAt(times, t);
  if (key >= 0 && key < times.length - 1 && values[key] !== values[key + 1]) {
    return true;
  }
  for (let i = 0; i < CHANNELS.length; i++) {
    const track = emitter[CHANNELS[i]];
    if (track.eases[spanAt(track.times, t) + 1]) {
      return true;
    }
  }
  return false;
}

/** Moves the position at `offset` to where the emitter's front is at `t`. */
export function advanceFront(
  { front, azimuth, scale }: Emitter,
  t: number,
  position: Float64Array,
  offset: number,
): void {
  const aheadM = scale * front.speed * (t - front.crosses);
  position[offset] -= aheadM * Math.sin(azimuth * RAD_PER_DEG);
  position[offset + 2] += aheadM * Math.cos(azimuth * RAD_PER_DEG);
}

/**
 * One bucket of an emitter's births, cut into slices at every key and burst. Times are the film's.
 */
export class Bucket {
  number = NaN;
  sliceCount = 0;
  data = new Float64Array(2 * SLICES_PER_CURVE * SLICE.length);
  readonly #births: Births;
  readonly #travel: Travel;
  /** The wind's travel at the bucket's two ends. */
  readonly #wind = { startX: 0, startZ: 0, endX: 0, endZ: 0 };

  constructor(births: Births, travel: Travel) {
    this.#births = births;
    this.#travel = travel;
  }

  fill(number: number): void {
    const { emitter, bucketLength } = this.#births;
    const { burstTimes } = emitter.emission;
    const start = number * bucketLength;
    const end = start + bucketLength;
    this.number = number;
    this.sliceCount = 0;
    this.#wind.startX = windTravelAt(this.#travel.windX, start);
    this.#wind.startZ = windTravelAt(this.#travel.windZ, start);
    this.#wind.endX = windTravelAt(this.#travel.windX, end);
    this.#wind.endZ = windTravelAt(this.#travel.windZ, end);

    for (let from = start; from < end;) {
      const to = Math.min(end, nextChange(emitter, from));
      if (burstTimes[spanAt(burstTimes, from)] === from) {
        this.#addSlice(from, from);
      }
      const slices = curvesAt(emitter, from) ? SLICES_PER_CURVE : 1;
      for (let i = 0; i < slices; i++) {
        const sliceEnd = i === slices - 1 ? to : lerp(from, to, (i + 1) / slices);
        this.#addSlice(lerp(from, to, i / slices), sliceEnd);
      }
      from = to;
    }
  }

  /** A slice with no length is a burst. */
  #addSlice(from: number, to: number): void {
    const slice = this.sliceCount++ * SLICE.length;
    if (slice === this.data.length) {
      this.#grow();
    }
    const { data, number } = this;
    const isBurst = to === from;
    const dueAtStart = this.#births.dueBy(number, from, !isBurst);
    const dueAtEnd = this.#births.dueBy(number, to, isBurst);
    const previous = slice - SLICE.length;
    const index =
      slice === 0 ? 0 : data[previous + SLICE.indexInBucket] + data[previous + SLICE.count];
    const count = Math.max(0, Math.floor(dueAtEnd) - index);
    const interval = count > 0 && dueAtEnd > dueAtStart ? (to - from) / (dueAtEnd - dueAtStart) : 0;
    data[slice + SLICE.indexInBucket] = index;
    data[slice + SLICE.bucketSeed] = this.#births.seedOf(number);
    data[slice + SLICE.count] = count;
    data[slice + SLICE.firstBirth] = from + (index + 1 - dueAtStart) * interval;
    data[slice + SLICE.interval] = interval;
    data[slice + SLICE.start] = from;
    data[slice + SLICE.duration] = to - from;
    this.#writeKeyed(from, slice + SLICE.atStart);
    this.#writeKeyed(lerp(from, to, JUST_BEFORE_END), slice + SLICE.atEnd);
  }

  #writeKeyed(t: number, offset: number): void {
    const { data } = this;
    const { emitter, bucketLength } = this.#births;
    for (let i = 0; i < CHANNELS.length; i++) {
      emitter[CHANNELS[i]].writeAt(t, data, offset + KEYED[CHANNELS[i]]);
    }
    const along = t / bucketLength - this.number;
    data[offset + KEYED.windTravel] = lerp(this.#wind.startX, this.#wind.endX, along);
    data[offset + KEYED.windTravel + 1] = lerp(this.#wind.startZ, this.#wind.endZ, along);
    if (emitter.shape === "front") {
      advanceFront(emitter, t, data, offset + KEYED.position);
    }
  }

  #grow(): void {
    const grown = new Float64Array(2 * this.data.length);
    grown.set(this.data);
    this.data = grown;
  }
}
