import type { Vec3 } from "../timeline/color.js";
import type { TimelineEvaluator } from "./timeline-evaluator.js";
import { hash, hash01, hashText } from "./hash.js";
import { lerp, RAD_PER_DEG, smoothstep } from "./math.js";
import { createPose } from "./shot.js";

const FLASH_S = 0.5;

/**
 * Finds the strike that shows at a second. Strike n falls as the integral of `clouds.lightning`
 * passes a seeded point between n and n + 1.
 */
export class Lightning {
  /** From 0, with no strike, to about 1. */
  brightness = 0;
  /** Seconds since the strike began. */
  age = 0;
  /** The seed of the bolt's shape. */
  seed = 0;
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
    // A flash fades out from this share of its length.
    const FADE_SHARE = 0.6;
    // The brightness that lasts between a flash's strokes.
    const STEADY_GLOW = 0.12;
    const STROKES = 4;
    // Later strokes are this far apart, each within a random gap that begins a little early.
    const STROKE_GAP_S = 0.085;
    const STROKE_EARLY_SHARE = 0.3;
    // A stroke dims by e in this time: slowly enough that a frame at 24 a second catches each.
    const STROKE_DECAY_S = 0.045;
    // The last argument of `hash01`, which gives each random choice its own numbers.
    const DELAY_STREAM = 0;
    const STRENGTH_STREAM = 1;

    const due = this.#evaluator.travel.lightning.at(t);
    const whole = Math.floor(due);
    const strike = due < this.#threshold(whole) ? whole - 1 : whole;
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
    let sum = STEADY_GLOW + Math.exp(-this.age / STROKE_DECAY_S);
    for (let stroke = 1; stroke < STROKES; stroke++) {
      const gaps = stroke + hash01(this.seed, stroke, DELAY_STREAM) - STROKE_EARLY_SHARE;
      const strokeAge = this.age - STROKE_GAP_S * gaps;
      if (strokeAge >= 0) {
        sum += hash01(this.seed, stroke, STRENGTH_STREAM) * Math.exp(-strokeAge / STROKE_DECAY_S);
      }
    }
    this.brightness = sum * smoothstep(FLASH_S, FADE_SHARE * FLASH_S, this.age);
  }

  #threshold(strike: number): number {
    // Strike n falls between these shares of the way from n to n + 1.
    const EARLIEST_SHARE = 0.05;
    const LATEST_SHARE = 0.95;

    return strike + lerp(EARLIEST_SHARE, LATEST_SHARE, hash01(this.#seed, strike));
  }

  /** Whether the channel is a short pulse round `t`, and not a storm's steady rate. */
  #isCued(t: number): boolean {
    const PULSE_S = 0.25;
    // A steady rate gives twice as much in twice the time.
    const MOST_GAIN = 1.4;
    const { travel, timeline } = this.#evaluator;
    const dueWithin = (reachS: number): number =>
      travel.lightning.at(Math.min(timeline.duration, t + reachS)) -
      travel.lightning.at(Math.max(0, t - reachS));
    return dueWithin(2 * PULSE_S) < MOST_GAIN * dueWithin(PULSE_S);
  }

  /**
   * The search spans the whole film, so that its answer does not depend on the second that asked.
   */
  #find(strike: number): void {
    const NEAREST_M = 1500;
    const FARTHEST_M = 4500;
    // Most strikes fall within the first angle of where the shot points. A high power sends a few
    // all round.
    const IN_VIEW_DEG = 30;
    const OUT_OF_VIEW_DEG = 150;
    const OUT_OF_VIEW_POWER = 9;
    // A cued strike is near, and within a square frame.
    const FARTHEST_CUED_M = 2200;
    const CUED_SHARE_OF_FOV = 0.4;
    const START_PRECISION_S = 1e-5;
    // The strokes have taken streams 0 and 1 of `hash01`.
    const SIDE_STREAM = 2;
    const DISTANCE_STREAM = 3;

    const { travel, timeline, poseAt } = this.#evaluator;
    const threshold = this.#threshold(strike);
    let early = 0;
    let late = timeline.duration;
    while (late - early > START_PRECISION_S) {
      const middle = (early + late) / 2;
      if (travel.lightning.at(middle) < threshold) {
        early = middle;
      } else {
        late = middle;
      }
    }
    this.#strike = strike;
    this.#start = late;
    this.seed = hash(this.#seed + strike) >>> 8;
    const { position, azimuth, fov } = poseAt(late, this.#pose);
    const side = 2 * hash01(this.seed, 0, SIDE_STREAM) - 1;
    const isCued = this.#isCued(late);
    const offAxisDeg = isCued
      ? CUED_SHARE_OF_FOV * fov * side
      : IN_VIEW_DEG * side + OUT_OF_VIEW_DEG * side ** OUT_OF_VIEW_POWER;
    const bearingDeg = azimuth + offAxisDeg;
    const farthestM = isCued ? FARTHEST_CUED_M : FARTHEST_M;
    const distanceM = lerp(NEAREST_M, farthestM, hash01(this.seed, 0, DISTANCE_STREAM));
    this.foot[0] = position[0] + distanceM * Math.sin(bearingDeg * RAD_PER_DEG);
    this.foot[2] = position[2] - distanceM * Math.cos(bearingDeg * RAD_PER_DEG);
  }
}
