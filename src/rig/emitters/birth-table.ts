import type { DataTexture, IUniform } from "three";
import { KEYED, SLICE, SLICES_PER_ROW } from "../../../shaders/emitters/layout.js";
import type { Births } from "../../model/births.js";
import { clamp, wrap } from "../../model/math.js";
import type { Travel } from "../../model/travel.js";
import { Bucket } from "./bucket.js";
import { createFloatTexture } from "./float-texture.js";

const FLOATS_PER_ROW = SLICES_PER_ROW * SLICE.length;

/**
 * The births of one lifetime, for the GPU. Its size follows the life and not the rate, and it
 * changes only as a bucket comes or goes. Times and the wind's travel are measured from its first
 * bucket, so that floats hold them as finely in any hour.
 */
export class BirthTable {
  readonly uniform: IUniform<DataTexture>;
  sliceCount = 0;
  originT = 0;
  originWindX = 0;
  originWindZ = 0;
  readonly #births: Births;
  /** A ring, in which a bucket's place follows from its number. */
  readonly #buckets: Bucket[];
  #data: Float32Array;
  #firstBucket = NaN;

  constructor(births: Births, travel: Travel) {
    const bucketCount = Math.ceil(births.emitter.life / births.bucketLength) + 1;
    this.#births = births;
    this.#buckets = Array.from({ length: bucketCount }, () => new Bucket(births, travel));
    this.#data = new Float32Array(Math.ceil(bucketCount / SLICES_PER_ROW) * FLOATS_PER_ROW);
    this.uniform = { value: this.#createTexture() };
  }

  /** Makes it hold every particle that can be alive at `t`. */
  cover(t: number): void {
    const buckets = this.#buckets;
    const first = this.#births.bucketAt(t) + 1 - buckets.length;
    if (first === this.#firstBucket) {
      return;
    }
    this.#firstBucket = first;
    this.sliceCount = 0;
    for (let number = first; number < first + buckets.length; number++) {
      const bucket = buckets[wrap(number, buckets.length)];
      if (bucket.number !== number) {
        bucket.fill(number);
      }
      if (number === first) {
        this.originT = bucket.data[SLICE.start];
        this.originWindX = bucket.data[SLICE.atStart + KEYED.windTravel];
        this.originWindZ = bucket.data[SLICE.atStart + KEYED.windTravel + 1];
      }
      for (let slice = 0; slice < bucket.sliceCount; slice++) {
        this.#append(bucket.data, slice * SLICE.length);
      }
    }
    this.uniform.value.needsUpdate = true;
  }

  /** How many of the table's particles have been born by `t`. */
  bornBy(t: number): number {
    const data = this.#data;
    // Rounded as the shader's time is.
    const now = Math.fround(t - this.originT);
    let slice = (this.sliceCount - 1) * SLICE.length;
    while (slice >= 0 && data[slice + SLICE.start] > now) {
      slice -= SLICE.length;
    }
    if (slice < 0) {
      return 0;
    }
    const bornBefore = data[slice + SLICE.ordinal];
    const count = data[slice + SLICE.count];
    const interval = data[slice + SLICE.interval];
    if (interval <= 0) {
      return bornBefore + count;
    }
    const bornInSlice = Math.floor((now - data[slice + SLICE.firstBirth]) / interval) + 1;
    return bornBefore + clamp(bornInSlice, 0, count);
  }

  dispose(): void {
    this.uniform.value.dispose();
  }

  /**
   * Copies the slice that begins at `from` in a bucket's data, measured from the table's origin.
   */
  #append(source: Float64Array, from: number): void {
    const to = this.sliceCount++ * SLICE.length;
    if (to === this.#data.length) {
      this.#grow();
    }
    const data = this.#data;
    const previous = to - SLICE.length;
    for (let i = 0; i < SLICE.length; i++) {
      data[to + i] = source[from + i];
    }
    data[to + SLICE.ordinal] =
      to === 0 ? 0 : data[previous + SLICE.ordinal] + data[previous + SLICE.count];
    data[to + SLICE.firstBirth] = source[from + SLICE.firstBirth] - this.originT;
    data[to + SLICE.start] = source[from + SLICE.start] - this.originT;
    this.#copyWind(source, from + SLICE.atStart, to + SLICE.atStart);
    this.#copyWind(source, from + SLICE.atEnd, to + SLICE.atEnd);
  }

  #copyWind(source: Float64Array, from: number, to: number): void {
    this.#data[to + KEYED.windTravel] = source[from + KEYED.windTravel] - this.originWindX;
    this.#data[to + KEYED.windTravel + 1] = source[from + KEYED.windTravel + 1] - this.originWindZ;
  }

  #grow(): void {
    const grown = new Float32Array(2 * this.#data.length);
    grown.set(this.#data);
    this.#data = grown;
    this.uniform.value.dispose();
    this.uniform.value = this.#createTexture();
  }

  #createTexture(): DataTexture {
    return createFloatTexture(this.#data, FLOATS_PER_ROW / 4);
  }
}
