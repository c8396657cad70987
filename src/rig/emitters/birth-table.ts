import { DataTexture, FloatType, RGBAFormat, Uniform } from "three";
import type { Births } from "../../model/births.js";
import { clamp } from "../../model/math.js";
import type { Travel } from "../../model/travel.js";
import { Bucket, KEYED, SLICE } from "./bucket.js";

/** shaders/emitters/birth.glsl has the same number. */
const SLICES_A_ROW = 16;

export function floatTexture(data: Float32Array, width: number): DataTexture {
  return Object.assign(
    new DataTexture(data, width, data.length / 4 / width, RGBAFormat, FloatType),
    { needsUpdate: true },
  );
}

/**
 * The births of one lifetime, for the GPU. Its size follows the life and not the rate, and it
 * changes only as a bucket comes or goes. Times and the wind's travel are measured from its first
 * bucket, so that floats hold them as finely in any hour.
 */
export class BirthTable {
  readonly map: Uniform<DataTexture>;
  slices = 0;
  originT = 0;
  originWindX = 0;
  originWindZ = 0;
  readonly #births: Births;
  readonly #buckets: Bucket[];
  #data: Float32Array;
  #first = NaN;

  constructor(births: Births, travel: Travel) {
    this.#births = births;
    this.#buckets = Array.from(
      { length: Math.ceil(births.emitter.life / births.bucketLength) + 1 },
      () => new Bucket(births, travel),
    );
    this.#data = new Float32Array(
      Math.ceil(this.#buckets.length / SLICES_A_ROW) * SLICES_A_ROW * SLICE.length,
    );
    this.map = new Uniform(this.#createTexture());
  }

  /** Holds every particle that can be alive at `t`. */
  cover(t: number): void {
    const buckets = this.#buckets;
    const first = this.#births.bucketAt(t) + 1 - buckets.length;
    if (first === this.#first) {
      return;
    }
    this.#first = first;
    this.slices = 0;
    for (let number = first; number < first + buckets.length; number++) {
      const bucket = buckets[((number % buckets.length) + buckets.length) % buckets.length];
      if (bucket.number !== number) {
        bucket.fill(number);
      }
      if (number === first) {
        this.originT = bucket.data[SLICE.start];
        this.originWindX = bucket.data[SLICE.atStart + KEYED.windX];
        this.originWindZ = bucket.data[SLICE.atStart + KEYED.windZ];
      }
      this.#append(bucket);
    }
    this.map.value.needsUpdate = true;
  }

  /** How many of the table's particles have been born by `t`. */
  bornBy(t: number): number {
    const data = this.#data;
    const since = Math.fround(t - this.originT);
    let at = (this.slices - 1) * SLICE.length;
    while (at >= 0 && data[at + SLICE.start] > since) {
      at -= SLICE.length;
    }
    if (at < 0) {
      return 0;
    }
    const count = data[at + SLICE.count];
    const interval = data[at + SLICE.interval];
    return (
      data[at + SLICE.ordinal] +
      (interval > 0
        ? clamp(Math.floor((since - data[at + SLICE.firstBirth]) / interval) + 1, 0, count)
        : count)
    );
  }

  dispose(): void {
    this.map.value.dispose();
  }

  #append({ data: source, slices }: Bucket): void {
    while ((this.slices + slices) * SLICE.length > this.#data.length) {
      this.#grow();
    }
    const data = this.#data;
    for (let from = 0; from < slices * SLICE.length; from += SLICE.length) {
      const at = this.slices++ * SLICE.length;
      for (let i = 0; i < SLICE.length; i++) {
        data[at + i] = source[from + i];
      }
      data[at + SLICE.ordinal] =
        at === 0
          ? 0
          : data[at - SLICE.length + SLICE.ordinal] + data[at - SLICE.length + SLICE.count];
      data[at + SLICE.firstBirth] = source[from + SLICE.firstBirth] - this.originT;
      data[at + SLICE.start] = source[from + SLICE.start] - this.originT;
      for (
        let edge: number = SLICE.atStart;
        edge < SLICE.length;
        edge += SLICE.atEnd - SLICE.atStart
      ) {
        data[at + edge + KEYED.windX] = source[from + edge + KEYED.windX] - this.originWindX;
        data[at + edge + KEYED.windZ] = source[from + edge + KEYED.windZ] - this.originWindZ;
      }
    }
  }

  #grow(): void {
    const grown = new Float32Array(2 * this.#data.length);
    grown.set(this.#data);
    this.#data = grown;
    this.dispose();
    this.map.value = this.#createTexture();
  }

  #createTexture(): DataTexture {
    return floatTexture(this.#data, (SLICES_A_ROW * SLICE.length) / 4);
  }
}
