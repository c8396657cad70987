import { clamp } from "../../model/math.js";

/**
 * Shares of the full width. They are few, because each change makes the renderer allocate its
 * targets again.
 */
const SCALES = [1, 0.7, 0.5, 0.35, 0.25, 0.18];
/** A little over a frame at 24 a second. */
const BUDGET_MS = 45;
/** Where a frame of no pixels would already be late, pixels may add this share to it. */
const PIXELS_SHARE = 0.3;
const QUICK_FRAMES_TO_RISE = 12;
/** One slow frame may be a hiccup, unless it is slower than this. */
const SURELY_SLOW_MS = 4 * BUDGET_MS;
/** At least the rest of a frame's time is put down to its pixels. */
const MOST_FIXED_SHARE = 0.95;

/** Chooses how coarsely to draw a moving picture, from how long frames have been taking. */
export class Resolution {
  /** An index into SCALES, so a higher level is coarser. */
  #level = 2;
  #quickFrames = 0;
  #wasSlow = false;
  #last: { scale: number; ms: number } | undefined;
  /** What a frame costs at any size: its shadows, its environment and its vertices. */
  #fixedMs = 0;

  get scale(): number {
    return SCALES[this.#level];
  }

  /** Notes that a frame at `scale` took `ms`. */
  record(scale: number, ms: number): void {
    this.#estimateFixedCost(scale, ms);
    const level = this.#finestLevelInBudget(scale, ms);
    const isSlow = level > this.#level;
    if (isSlow && (this.#wasSlow || ms > SURELY_SLOW_MS)) {
      this.#level = level;
    }
    this.#wasSlow = isSlow;

    this.#quickFrames = level < this.#level ? this.#quickFrames + 1 : 0;
    if (scale === 1 && ms <= BUDGET_MS) {
      this.#level = 0;
    } else if (this.#quickFrames >= QUICK_FRAMES_TO_RISE) {
      this.#level--;
      this.#quickFrames = 0;
    }
  }

  /** Two frames in a row at different sizes tell the fixed cost from the pixels'. */
  #estimateFixedCost(scale: number, ms: number): void {
    const last = this.#last ?? { scale, ms };
    this.#last = { scale, ms };
    if (last.scale !== scale) {
      const pixelsMs = (scale ** 2 * (ms - last.ms)) / (scale ** 2 - last.scale ** 2);
      this.#fixedMs = ms - pixelsMs;
    }
    // A coarse clock may have timed the last frame at 0.
    const quickestMs = Math.min(ms, last.ms || ms);
    this.#fixedMs = clamp(this.#fixedMs, 0, MOST_FIXED_SHARE * quickestMs);
  }

  #finestLevelInBudget(scale: number, ms: number): number {
    const fixedMs = this.#fixedMs;
    const allowedMs = Math.max(BUDGET_MS, fixedMs * (1 + PIXELS_SHARE));
    const predictedMs = (other: number): number => fixedMs + (ms - fixedMs) * (other / scale) ** 2;
    const level = SCALES.findIndex((other) => predictedMs(other) <= allowedMs);
    return level < 0 ? SCALES.length - 1 : level;
  }
}
