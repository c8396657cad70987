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

/** Chooses how coarsely to draw a moving picture, from how long frames have been taking. */
export class Resolution {
  #level = 2;
  #quickFrames = 0;
  #wasSlow = false;
  #last = { scale: NaN, ms: NaN };
  /** What a frame costs at any size: its shadows, its environment and its vertices. */
  #fixedMs = 0;

  get scale(): number {
    return SCALES[this.#level];
  }

  /** Notes that a frame at `scale` took `ms`. */
  record(scale: number, ms: number): void {
    const last = this.#last;
    this.#last = { scale, ms };
    // Two frames in a row at different sizes tell the fixed cost from the pixels'.
    if (Math.abs(last.scale - scale) > 0) {
      this.#fixedMs = ms - (scale ** 2 * (ms - last.ms)) / (scale ** 2 - last.scale ** 2);
    }
    const fixedMs = (this.#fixedMs = clamp(this.#fixedMs, 0, 0.95 * Math.min(ms, last.ms || ms)));
    const predicted = (each: number): number => fixedMs + (ms - fixedMs) * (each / scale) ** 2;
    const fitting = SCALES.findIndex(
      (each) => predicted(each) <= Math.max(BUDGET_MS, fixedMs * (1 + PIXELS_SHARE)),
    );
    const level = fitting < 0 ? SCALES.length - 1 : fitting;
    // One slow frame may be a hiccup.
    const isSlow = level > this.#level;
    if (isSlow && (this.#wasSlow || ms > 4 * BUDGET_MS)) {
      this.#level = level;
    }
    this.#wasSlow = isSlow;

    this.#quickFrames = level < this.#level ? this.#quickFrames + 1 : 0;
    if (scale === 1 && ms <= BUDGET_MS) {
      this.#level = 0;
    } else if (this.#quickFrames >= QUICK_FRAMES_TO_RISE) {
      [this.#level, this.#quickFrames] = [this.#level - 1, 0];
    }
  }
}
