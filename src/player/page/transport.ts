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
    this.fps = fps;
    this.lastFrame = frames - 1;
    this.seek(frame);
  }

  /** While a loop runs, the playhead goes no further than its marks. */
  seek(frame: number): void {
    const [first, last] = this.loop && this.speed !== 0 ? this.range : [0, this.lastFrame];
    this.frame = clamp(frame, first, last);
    this.#setClock(this.t);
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
    const isForwards = speed > 0;
    const stops = isForwards ? [last, this.lastFrame] : [first, 0];
    const startsOver = speed !== 0 && (stops.includes(this.frame) || this.#isOutsideLoop());
    const start = isForwards ? first : last;
    this.speed = speed;
    this.seek(startsOver ? start : this.frame);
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

  clearMarks(): void {
    this.markIn = undefined;
    this.markOut = undefined;
  }

  /** Brings a playing playhead up to the present. */
  advance(): void {
    if (this.speed === 0) {
      return;
    }
    // The loop may have been switched on, or a mark moved, during play.
    if (this.#isOutsideLoop()) {
      this.play(this.speed);
    }
    const t = this.#readClock();
    const isForwards = this.speed > 0;
    // A mark stops only a playhead that comes from inside it.
    const [markedFirst, markedLast] = this.range;
    const first = this.frame >= markedFirst ? markedFirst : 0;
    const last = this.frame <= markedLast ? markedLast : this.lastFrame;
    const frame = frameAt(t, this.fps);
    const isWithin = isForwards ? frame <= last : frame >= first;
    if (isWithin) {
      // Sound takes a moment to start. The picture waits for it, and does not step back.
      this.frame = isForwards ? Math.max(this.frame, frame) : frame;
    } else if (this.loop) {
      const edgeS = secondsAt(isForwards ? last + 1 : first, this.fps);
      this.#wrapIntoRange(t - edgeS);
    } else {
      const stop = isForwards ? last : first;
      this.step(stop - this.frame);
    }
  }

  #isOutsideLoop(): boolean {
    const [first, last] = this.range;
    return this.loop && (this.frame < first || this.frame > last);
  }

  /** The film's second by our own clock, which is set to the master's if it has drifted. */
  #readClock(): number {
    const t = this.#anchor.t + ((this.#nowMs() - this.#anchor.ms) / 1000) * this.speed;
    const masterT = this.#master.read();
    if (masterT !== undefined && Math.abs(masterT - t) > MOST_DRIFT_S) {
      this.#anchor = { t: masterT, ms: this.#nowMs() };
      return masterT;
    }
    return t;
  }

  /** Goes on from the range's other end, so that no time is lost at the join. */
  #wrapIntoRange(overshootS: number): void {
    const [first, last] = this.range;
    const start = secondsAt(first, this.fps);
    const end = secondsAt(last + 1, this.fps);
    const t = start + wrap(overshootS, end - start);
    this.frame = Math.min(last, frameAt(t, this.fps));
    this.#setClock(t);
  }

  #setClock(t: number): void {
    this.#anchor = { t, ms: this.#nowMs() };
    this.#master.cue(t, this.speed);
  }
}
