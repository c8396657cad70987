import type { Births } from "../../model/births.js";
import type { Integral } from "../../model/integral.js";
import { lerp, RAD_PER_DEG } from "../../model/math.js";
import type { Travel } from "../../model/travel.js";
import { spanAt } from "../../time/span.js";
import type { Emitter } from "../../timeline/emitters.js";

/**
 * Where each number of a slice lies. shaders/emitters/birth.glsl reads the same layout, four to a
 * texel.
 */
export const SLICE = {
  ordinal: 0,
  index: 1,
  bits: 2,
  count: 3,
  firstBirth: 4,
  interval: 5,
  start: 6,
  duration: 7,
  atStart: 8,
  atEnd: 28,
  length: 48,
} as const;
export const KEYED = {
  position: 0,
  size: 3,
  velocity: 4,
  opacity: 7,
  color: 8,
  glow: 11,
  extent: 12,
  sites: 15,
  windX: 16,
  windZ: 17,
  spread: 18,
  outward: 19,
} as const;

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
 * Births are even within a slice and keyed values straight, so a span over which either bends is
 * cut into this many.
 */
const CUTS = 4;
/** A slice's end is read this far inside it, since a cut there belongs to the next. */
const INSIDE = 1 - 1e-6;

/** The wind of second 0 has always been blowing. */
const blownBy = (wind: Integral, t: number): number =>
  t < 0 ? t * 1000 * wind.at(0.001) : wind.at(t);

const nextAfter = (times: Float64Array, t: number): number =>
  times[spanAt(times, t) + 1] ?? Infinity;

function bendsAt(emitter: Emitter, t: number): boolean {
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

/**
 * One bucket of an emitter's births, cut into slices at every key and burst. Times are film
 * seconds.
 */
export class Bucket {
  number = NaN;
  slices = 0;
  data = new Float64Array(2 * CUTS * SLICE.length);
  readonly #births: Births;
  readonly #travel: Travel;
  /** The wind's travel in X and Z at the bucket's start, and then at its end. */
  readonly #wind = new Float64Array(4);

  constructor(births: Births, travel: Travel) {
    this.#births = births;
    this.#travel = travel;
  }

  fill(number: number): void {
    const { emitter, bucketLength } = this.#births;
    const end = (number + 1) * bucketLength;
    this.number = number;
    this.slices = 0;
    for (let edge = 0; edge < 2; edge++) {
      this.#wind[2 * edge] = blownBy(this.#travel.windX, (number + edge) * bucketLength);
      this.#wind[2 * edge + 1] = blownBy(this.#travel.windZ, (number + edge) * bucketLength);
    }
    for (let from = number * bucketLength; from < end;) {
      const { burstTimes, start } = emitter.emission;
      let to = Math.min(
        end,
        nextAfter(emitter.rate.times, from),
        nextAfter(burstTimes, from),
        start > from ? start : end,
      );
      for (let i = 0; i < CHANNELS.length; i++) {
        to = Math.min(to, nextAfter(emitter[CHANNELS[i]].times, from));
      }
      if (burstTimes[spanAt(burstTimes, from)] === from) {
        this.#add(from, from);
      }
      const cuts = bendsAt(emitter, from) ? CUTS : 1;
      for (let cut = 0; cut < cuts; cut++) {
        this.#add(
          lerp(from, to, cut / cuts),
          cut === cuts - 1 ? to : lerp(from, to, (cut + 1) / cuts),
        );
      }
      from = to;
    }
  }

  /** A slice with no length is a burst. */
  #add(from: number, to: number): void {
    const births = this.#births;
    const at = this.slices++ * SLICE.length;
    if (at === this.data.length) {
      const grown = new Float64Array(2 * at);
      grown.set(this.data);
      this.data = grown;
    }
    const { data, number } = this;
    const before = births.tally(number, from, to > from);
    const after = births.tally(number, to, to === from);
    const index =
      at === 0 ? 0 : data[at - SLICE.length + SLICE.index] + data[at - SLICE.length + SLICE.count];
    const count = Math.max(0, Math.floor(after) - index);
    const interval = count > 0 && after > before ? (to - from) / (after - before) : 0;
    data[at + SLICE.index] = index;
    data[at + SLICE.bits] = births.seedOf(number);
    data[at + SLICE.count] = count;
    data[at + SLICE.firstBirth] = from + (index + 1 - before) * interval;
    data[at + SLICE.interval] = interval;
    data[at + SLICE.start] = from;
    data[at + SLICE.duration] = to - from;
    this.#read(from, at + SLICE.atStart);
    this.#read(lerp(from, to, INSIDE), at + SLICE.atEnd);
  }

  #read(t: number, at: number): void {
    const { data } = this;
    const { emitter, bucketLength } = this.#births;
    for (let i = 0; i < CHANNELS.length; i++) {
      emitter[CHANNELS[i]].into(t, data, at + KEYED[CHANNELS[i]]);
    }
    const along = t / bucketLength - this.number;
    data[at + KEYED.windX] = lerp(this.#wind[0], this.#wind[2], along);
    data[at + KEYED.windZ] = lerp(this.#wind[1], this.#wind[3], along);
    if (emitter.shape === "front") {
      advanceFront(emitter, t, data, at + KEYED.position);
    }
  }
}

/** Moves a position to where the emitter's front is at `t`. */
export function advanceFront(
  { front, azimuth, scale }: Emitter,
  t: number,
  position: Float64Array,
  at: number,
): void {
  const ahead = scale * front.speed * (t - front.crosses);
  position[at] -= ahead * Math.sin(azimuth * RAD_PER_DEG);
  position[at + 2] += ahead * Math.cos(azimuth * RAD_PER_DEG);
}
