import type { Emitter } from "../timeline/emitters.js";
import { hash, hashText } from "./hash.js";

const SHORTEST_BUCKET_S = 0.25;
/** Buckets double in length until one life spans no more than this. */
const BUCKETS_A_LIFE = 64;

/** Counts are kept for this many runs of buckets. A run is as long as a life can be. */
const RUNS = 16;
const RUN = BUCKETS_A_LIFE;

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
  readonly #runNumbers = new Float64Array(RUNS).fill(NaN);
  /** For each kept run, the births before each of its buckets and then in all of them. */
  readonly #runSums = new Float64Array(RUNS * (RUN + 1));

  constructor(emitter: Emitter, filmSeed: number) {
    this.emitter = emitter;
    this.bucketLength = Math.max(
      SHORTEST_BUCKET_S,
      2 ** Math.ceil(Math.log2(emitter.life / BUCKETS_A_LIFE)),
    );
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
  tally(bucket: number, t: number, closed: boolean): number {
    const rounding = ((Math.imul(bucket, FIBONACCI) + this.#seed) >>> 0) / 2 ** 32;
    return rounding + this.emitter.emission.due(bucket * this.bucketLength, t, closed);
  }

  /** Exact for one life. For a range of lives, the mean over the two that Gauss's rule picks. */
  alive(t: number): number {
    const { life, shortestLife, emission } = this.emitter;
    if (t < emission.start || t - life > emission.end) {
      return 0;
    }
    const firstRun = Math.floor(this.bucketAt(t - life) / RUN);
    const born = this.#bornBy(t, firstRun);
    if (life === shortestLife) {
      return born - this.#bornBy(t - life, firstRun);
    }
    const inset = 0.2113 * (life - shortestLife);
    return Math.round(
      born -
        (this.#bornBy(t - life + inset, firstRun) +
          this.#bornBy(t - shortestLife - inset, firstRun)) /
          2,
    );
  }

  /** Births from the start of `firstRun` up to and at `t`. */
  #bornBy(t: number, firstRun: number): number {
    const bucket = this.bucketAt(t);
    const run = Math.floor(bucket / RUN);
    let born = Math.floor(this.tally(bucket, t, true));
    for (let whole = firstRun; whole < run; whole++) {
      born += this.#runSums[this.#keep(whole) + RUN];
    }
    return born + this.#runSums[this.#keep(run) + bucket - run * RUN];
  }

  /** Where a run's sums are, once they have been worked out. */
  #keep(run: number): number {
    const slot = run & (RUNS - 1);
    const at = slot * (RUN + 1);
    if (this.#runNumbers[slot] === run) {
      return at;
    }
    this.#runNumbers[slot] = run;
    for (let i = 0, bucket = run * RUN; i < RUN; i++, bucket++) {
      this.#runSums[at + i + 1] =
        this.#runSums[at + i] +
        Math.floor(this.tally(bucket, (bucket + 1) * this.bucketLength, false));
    }
    return at;
  }
}
