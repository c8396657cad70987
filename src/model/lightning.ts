import type { Vec3 } from "../timeline/color.js";
import type { TimelineEvaluator } from "./timeline-evaluator.js";
import { hash, hash01, hashText } from "./hash.js";
import { lerp, RAD_PER_DEG, smoothstep } from "./math.js";
import { createPose } from "./shot.js";

const FLASH_S = 0.5;
const STROKES = 4;
/** A stroke dims by e in this time: slowly enough that a frame at 24 a second catches each. */
const STROKE_S = 0.045;
const NEAREST_M = 1500;
const FARTHEST_M = 4500;

/**
 * Finds the strike that shows at a second. Strike n falls as the integral of `clouds.lightning`
 * passes a seeded point between n and n + 1.
 */
export class Lightning {
  /** From 0, with no strike, to about 1. */
  brightness = 0;
  /** Seconds since the strike began. */
  age = 0;
  /** Decides the bolt's shape. */
  bits = 0;
  /** Where it meets the ground, in metres. */
  readonly foot: Vec3 = [0, 0, 0];
  readonly #evaluator: TimelineEvaluator;
  readonly #seed: number;
  readonly #pose = createPose();
  #strike = NaN;
  #start = 0;

  constructor(evaluator: TimelineEvaluator) {
    this.#evaluator = evaluator;
    this.#seed = hashText("lightning", evaluator.timeline.seed);
  }

  set(t: number): void {
    const due = this.#evaluator.travel.lightning.at(t);
    const strike = Math.floor(due) - (due < this.#threshold(Math.floor(due)) ? 1 : 0);
    this.brightness = 0;
    if (strike < 0) {
      return;
    }
    if (strike !== this.#strike) {
      this.#find(strike);
    }
    this.age = Math.max(0, t - this.#start);
    if (this.age >= FLASH_S) {
      return;
    }
    let sum = 0.12;
    for (let stroke = 0; stroke < STROKES; stroke++) {
      const since =
        this.age - (stroke === 0 ? 0 : 0.085 * (stroke + hash01(this.bits, stroke) - 0.3));
      if (since >= 0) {
        sum += (stroke === 0 ? 1 : hash01(this.bits, stroke, 1)) * Math.exp(-since / STROKE_S);
      }
    }
    this.brightness = sum * smoothstep(FLASH_S, 0.6 * FLASH_S, this.age);
  }

  #threshold(strike: number): number {
    return strike + lerp(0.05, 0.95, hash01(this.#seed, strike));
  }

  /**
   * The search spans the whole film, so that its answer does not depend on the second that asked.
   */
  #find(strike: number): void {
    const { travel, timeline, poseAt } = this.#evaluator;
    const threshold = this.#threshold(strike);
    let early = 0;
    let late = timeline.duration;
    while (late - early > 1e-5) {
      const middle = (early + late) / 2;
      if (travel.lightning.at(middle) < threshold) {
        early = middle;
      } else {
        late = middle;
      }
    }
    this.#strike = strike;
    this.#start = late;
    this.bits = hash(this.#seed + strike) >>> 8;
    // Most strikes fall where the shot is looking, and a few all round.
    const { position, azimuth } = poseAt(late, this.#pose);
    const side = 2 * hash01(this.bits, 0, 2) - 1;
    const bearing = (azimuth + 30 * side + 150 * side ** 9) * RAD_PER_DEG;
    const distance = lerp(NEAREST_M, FARTHEST_M, hash01(this.bits, 0, 3));
    this.foot[0] = position[0] + distance * Math.sin(bearing);
    this.foot[2] = position[2] - distance * Math.cos(bearing);
  }
}
