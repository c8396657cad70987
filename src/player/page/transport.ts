import { clamp, wrap } from "../../model/math.js";
import { frameAt, frameCount, secondsAt, type Rate } from "../../time/rate.js";

/** A clock that the picture should follow while it runs. */
export interface MasterClock {
  /** Sets it to a second and a speed. At speed 0 it stops. */
  cue(t: number, speed: number): void;
  /** Its second, while it is running. */
  read(): number | undefined;
}

const FASTEST = 16;
/**
 * The picture's clock is smoother than a sound's, so it is corrected only past this many seconds.
 */
const MOST_DRIFT_S = 0.02;

/**
 * The playhead. It stands on whole frames, and plays by the clock however slowly they are drawn.
 */
export class Transport {
  frame = 0;
  /** Film seconds for each real one; 0 at rest. */
  speed = 0;
  loop = false;
  /** The first and the last frame of the range. */
  markIn: number | undefined;
  markOut: number | undefined;
  fps: Rate = { num: 24, den: 1 };
  lastFrame = 0;
  readonly #master: MasterClock;
  readonly #nowMs: () => number;
  #anchor = { t: 0, ms: 0 };

  constructor(master: MasterClock, nowMs: () => number) {
    this.#master = master;
    this.#nowMs = nowMs;
  }

  get t(): number {
    return secondsAt(this.frame, this.fps);
  }

  get range(): [first: number, last: number] {
    return [this.markIn ?? 0, this.markOut ?? this.lastFrame];
  }

  /** Takes a film's rate and length, and keeps the playhead and the marks at their seconds. */
  setFilm(fps: Rate, frames: number): void {
    const moved = (frame: number): number =>
      Math.min(frames - 1, frameAt(secondsAt(frame, this.fps), fps));
    this.markIn &&= moved(this.markIn);
    this.markOut &&= moved(this.markOut);
    const frame = moved(this.frame);
    [this.fps, this.lastFrame] = [fps, frames - 1];
    this.seek(frame);
  }

  seek(frame: number): void {
    this.frame = clamp(frame, 0, this.lastFrame);
    this.#setClock(this.t);
  }

  /** Goes to the first frame in which something that happens at `t` shows. */
  seekEvent(t: number): void {
    this.seek(frameCount(t, this.fps));
  }

  /** Goes to the nearest of `times` that lies ahead in `direction`, if there is one. */
  jump(times: readonly number[], direction: 1 | -1): void {
    const gaps = times
      .map((t) => (frameCount(t, this.fps) - this.frame) * direction)
      .filter((gap) => gap > 0);
    if (gaps.length > 0) {
      this.seek(this.frame + direction * gaps.reduce((a, b) => Math.min(a, b)));
    }
  }

  step(frames: number): void {
    this.speed = 0;
    this.seek(this.frame + frames);
  }

  play(speed: number): void {
    const [first, last] = this.range;
    const isSpent =
      speed > 0
        ? this.frame === last || this.frame === this.lastFrame
        : this.frame === first || this.frame === 0;
    const isOutside = this.loop && (this.frame < first || this.frame > last);
    this.speed = speed;
    this.seek(speed !== 0 && (isSpent || isOutside) ? (speed > 0 ? first : last) : this.frame);
  }

  /** J and L: plays in a direction, and twice as fast with each further press. */
  shuttle(direction: 1 | -1): void {
    this.play(this.speed * direction > 0 ? clamp(2 * this.speed, -FASTEST, FASTEST) : direction);
  }

  /** Sets a mark. One that it crosses is dropped. */
  mark(end: "markIn" | "markOut", frame = this.frame): void {
    this[end] = clamp(frame, 0, this.lastFrame);
    if (this.range[0] > this.range[1]) {
      this[end === "markIn" ? "markOut" : "markIn"] = undefined;
    }
  }

  /** Brings a playing playhead up to the present. */
  advance(): void {
    if (this.speed === 0) {
      return;
    }
    let t = this.#anchor.t + ((this.#nowMs() - this.#anchor.ms) / 1000) * this.speed;
    const heard = this.#master.read();
    if (heard !== undefined && Math.abs(heard - t) > MOST_DRIFT_S) {
      this.#anchor = { t: (t = heard), ms: this.#nowMs() };
    }

    // A mark stops only a playhead that comes from inside it.
    const first = this.frame >= this.range[0] ? this.range[0] : 0;
    const last = this.frame <= this.range[1] ? this.range[1] : this.lastFrame;
    const frame = frameAt(t, this.fps);
    if (this.speed > 0 ? frame <= last : frame >= first) {
      // Sound takes a moment to start. The picture waits for it, and does not step back.
      this.frame = this.speed > 0 ? Math.max(this.frame, frame) : frame;
    } else if (this.loop) {
      const [start, end] = [
        secondsAt(this.range[0], this.fps),
        secondsAt(this.range[1] + 1, this.fps),
      ];
      t = start + wrap(t - secondsAt(this.speed > 0 ? last + 1 : first, this.fps), end - start);
      this.frame = Math.min(this.range[1], frameAt(t, this.fps));
      this.#setClock(t);
    } else {
      this.step((this.speed > 0 ? last : first) - this.frame);
    }
  }

  #setClock(t: number): void {
    this.#anchor = { t, ms: this.#nowMs() };
    this.#master.cue(t, this.speed);
  }
}
