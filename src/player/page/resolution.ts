/** Shares of the full width. They are few, because each change makes the renderer allocate its targets again. */
const SCALES = [1, 0.7, 0.5, 0.35, 0.25, 0.18];
/** A little over a frame at 24 a second. */
const BUDGET_MS = 45;
const QUICK_FRAMES_TO_RISE = 12;

/** Chooses how coarsely to draw a moving picture, from how long frames have been taking. */
export class Resolution {
  #level = 2;
  #quickFrames = 0;
  #wasSlow = false;

  get scale(): number {
    return SCALES[this.#level];
  }

  /** Notes that a frame at `scale` took `ms`. */
  record(scale: number, ms: number): void {
    const predicted = (each: number): number => ms * (each / scale) ** 2;
    const fitting = SCALES.findIndex((each) => predicted(each) <= BUDGET_MS);
    const level = fitting < 0 ? SCALES.length - 1 : fitting;
    // One slow frame may be a hiccup.
    const isSlow = level > this.#level;
    if (isSlow && (this.#wasSlow || ms > 4 * BUDGET_MS)) this.#level = level;
    this.#wasSlow = isSlow;

    this.#quickFrames = level < this.#level ? this.#quickFrames + 1 : 0;
    if (scale === 1 && level === 0) this.#level = 0;
    else if (this.#quickFrames >= QUICK_FRAMES_TO_RISE) [this.#level, this.#quickFrames] = [this.#level - 1, 0];
  }
}
