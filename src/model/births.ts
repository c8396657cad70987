import type { Emitter } from "../timeline/emitters.js";
import { hash, hashText } from "./hash.js";

const SHORTEST_BUCKET_S = 0.25;
/** Buckets double in length until one life spans no more than this. */
const BUCKETS_PER_LIFE = 64;

/** Counts are cached in blocks of buckets. A block is as long as a life can be. */
const BUCKETS_PER_BLOCK = BUCKETS_PER_LIFE;
/** A power of two. */
const CACHED_BLOCKS = 16;

/** Two-point Gauss-Legendre samples a range this share of it from each end. */
const GAUSS_INSET = 0.2113;

/** 2^32 over the golden ratio. */
const FIBONACCI = 0x9e3779b9;

/**
 * Numbers an emitter's particles by bucket of time and index in it. Each bucket rounds its own
 * share of the rate's integral, so nothing carries from one to the next and an edit stays where it
 * was made.
 */
export class Births {
  readonly emitter: Emitter;
  /** Seconds: a power of two, so that the edges are exact. */
  readonly bucketLength: number;
  readonly #seed: number;
  readonly #cachedBlocks = new Float64Array(CACHED_BLOCKS).fill(NaN);
  /** For each cached block, the births before each of its buckets and then in all of them. */
  readonly #blockSums = new Float64Array(CACHED_BLOCKS * (BUCKETS_PER_BLOCK + 1));

  constructor(emitter: Emitter, filmSeed: number) {
    this.emitter = emitter;
    const exponent = Math.ceil(Math.log2(emitter.life / BUCKETS_PER_LIFE));
    this.bucketLength = Math.max(SHORTEST_BUCKET_S, 2 ** exponent);
    this.#seed = hashText(emitter.name, filmSeed);
  }

  bucketAt(t: number): number {
    return Math.floor(t / this.bucketLength);
  }

  /** What a bucket's particles are hashed from: 24 bits, which a float holds. */
  seedOf(bucket: number): number {
    return hash(this.#seed + hash(bucket)) >>> 8;
  }

  /**
   * The particles due in a bucket up to `t`, plus its rounding: the whole part is how many have
   * been born. The rounding is a Fibonacci hash, whose neighbours differ widely, so a slow emitter
   * keeps an even pace.
   */
  dueBy(bucket: number, t: number, includesEnd: boolean): number {
    const rounding = ((Math.imul(bucket, FIBONACCI) + this.#seed) >>> 0) / 2 ** 32;
    return rounding + this.emitter.emission.due(bucket * this.bucketLength, t, includesEnd);
  }

  /** Exact for one life. For a range of lives, the mean over the two that Gauss's rule picks. */
  alive(t: number): number {
    const { life, shortestLife, emission } = this.emitter;
    if (t < emission.start || t - life > emission.end) {
      return 0;
    }
    const firstBlock = Math.floor(this.bucketAt(t - life) / BUCKETS_PER_BLOCK);
    const born = this.#bornBy(t, firstBlock);
    if (life === shortestLife) {
      return born - this.#bornBy(t - life, firstBlock);
    }
    const inset = GAUSS_INSET * (life - shortestLife);
    const deadIfLongLived = this.#bornBy(t - life + inset, firstBlock);
    const deadIfShortLived = this.#bornBy(t - shortestLife - inset, firstBlock);
    return Math.round(born - (deadIfLongLived + deadIfShortLived) / 2);
  }

  /** Births from the start of `firstBlock` up to and at `t`. */
  #bornBy(t: number, firstBlock: number): number {
    const bucket = this.bucketAt(t);
    const block = Math.floor(bucket / BUCKETS_PER_BLOCK);
    let born = Math.floor(this.dueBy(bucket, t, true));
    for (let earlier = firstBlock; earlier < block; earlier++) {
      born += this.#blockSums[this.#sumsOffset(earlier) + BUCKETS_PER_BLOCK];
    }
    return born + this.#blockSums[this.#sumsOffset(block) + bucket - block * BUCKETS_PER_BLOCK];
  }

  /** Where a block's sums are in the cache. They are computed if they are not there. */
  #sumsOffset(block: number): number {
    const slot = block & (CACHED_BLOCKS - 1);
    const at = slot * (BUCKETS_PER_BLOCK + 1);
    if (this.#cachedBlocks[slot] === block) {
      return at;
    }
    this.#cachedBlocks[slot] = block;
    for (let i = 0; i < BUCKETS_PER_BLOCK; i++) {
      const bucket = block * BUCKETS_PER_BLOCK + i;
      const born = Math.floor(this.dueBy(bucket, (bucket + 1) * this.bucketLength, false));
      this.#blockSums[at + i + 1] = this.#blockSums[at + i] + born;
    }
    return at;
  }
}
