import type { TimeRange } from "../../../inspect/curve.js";
import { clamp } from "../../../model/math.js";
import { frameAt, secondsAt, type Rate } from "../../../time/rate.js";
import type { Timeline } from "../../../timeline/timeline.js";

const FEWEST_FRAMES = 12;

/** The part of the film that the timeline shows. */
export class TimeWindow implements TimeRange {
  from = 0;
  to = 1;
  duration = 1;
  #shortest = 1;

  get length(): number {
    return this.to - this.from;
  }

  /** A window that showed the whole film goes on showing the whole. */
  setFilm({ duration, fps }: Timeline): void {
    const length = this.length >= this.duration ? duration : this.length;
    this.duration = duration;
    this.#shortest = Math.min(duration, secondsAt(FEWEST_FRAMES, fps));
    this.set(this.from, length);
  }

  set(from: number, wanted: number): void {
    const length = clamp(wanted, this.#shortest, this.duration);
    this.from = clamp(from, 0, this.duration - length);
    this.to = this.from + length;
  }

  /** Scales the window's length, and keeps second `about` where it is. */
  zoom(factor: number, about: number): void {
    const length = clamp(this.length * factor, this.#shortest, this.duration);
    this.set(about - clamp(this.shareAt(about), 0, 1) * length, length);
  }

  /** Scrolls by most of its length when no part of a frame is in it. */
  reveal(frame: number, fps: Rate): void {
    const isBefore = frame < frameAt(this.from, fps);
    if (isBefore || frame > frameAt(this.to, fps)) {
      this.set(secondsAt(frame, fps) - this.length * (isBefore ? 0.9 : 0.1), this.length);
    }
  }

  /** 0 at the left edge and 1 at the right. */
  shareAt(t: number): number {
    return (t - this.from) / this.length;
  }

  /** Places an element over a span, cut off a little outside the window. */
  place(element: HTMLElement, start: number, end?: number): HTMLElement {
    const share = (t: number): number => clamp(this.shareAt(t), -0.01, 1.01);
    element.style.left = `${100 * share(start)}%`;
    if (end !== undefined) {
      element.style.width = `${100 * (share(end) - share(start))}%`;
    }
    return element;
  }
}
