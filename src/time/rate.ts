/** Frames a second as an exact ratio: 29.97 is 30000/1001. */
export interface Rate {
  readonly num: number;
  readonly den: number;
}

export const MAX_FPS = 1000;
const MIN_FPS = 0.001;
/** A rate this close to an NTSC one means it, as 23.98 means 24000/1001. */
const NTSC_TOLERANCE_FPS = 0.005;

/**
 * Two times closer than this are one time, spelt with different rounding: a few float64 steps at
 * the end of the longest film.
 */
const TIME_TOLERANCE_S = 4e-10;

const gcd = (a: number, b: number): number => (b === 0 ? a : gcd(b, a % b));
const reduced = (num: number, den: number): Rate => ({
  num: num / gcd(num, den),
  den: den / gcd(num, den),
});

/** Reads `24`, `"25"`, `29.97` or `"30000/1001"`. Throws a RangeError for anything else. */
export function parseRate(written: number | string): Rate {
  const ratio = /^\s*(\d+)\s*\/\s*(\d+)\s*$/.exec(String(written));
  const fps = ratio ? Number(ratio[1]) / Number(ratio[2]) : Number(written);
  if (!(fps >= MIN_FPS && fps <= MAX_FPS)) {
    throw new RangeError(
      `${JSON.stringify(written)} is not a frame rate. ` +
        `Write a number above 0 and up to ${MAX_FPS}, or a ratio such as "30000/1001".`,
    );
  }
  if (ratio) {
    return reduced(Number(ratio[1]), Number(ratio[2]));
  }
  const nominal = Math.round(fps);
  const hasNtscRate = nominal > 0 && (nominal % 24 === 0 || nominal % 30 === 0);
  const isNtsc = hasNtscRate && Math.abs(fps - nominal / 1.001) < NTSC_TOLERANCE_FPS;
  return isNtsc ? { num: nominal * 1000, den: 1001 } : reduced(Math.round(fps * 1000), 1000);
}

export const formatRate = (fps: Rate): string =>
  fps.den === 1 ? `${fps.num}` : `${fps.num}/${fps.den}`;

/** When a frame begins. */
export const secondsAt = (frame: number, fps: Rate): number => (frame * fps.den) / fps.num;

/** The frame showing at `t`. */
export function frameAt(t: number, fps: Rate): number {
  const nearest = Math.round((t * fps.num) / fps.den);
  return secondsAt(nearest, fps) <= t + TIME_TOLERANCE_S ? nearest : nearest - 1;
}

/** How many frames begin before `duration`; also the first frame at or after that second. */
export function frameCount(duration: number, fps: Rate): number {
  const frame = frameAt(duration, fps);
  return secondsAt(frame, fps) < duration - TIME_TOLERANCE_S ? frame + 1 : frame;
}

/**
 * Every frame of 24, 25, 30, 48, 50, 60 and 120 a second, and of their NTSC rates, begins on one of
 * these.
 */
const TICKS: Rate = { num: 120_000, den: 1 };

function snapTo(t: number, fps: Rate): number {
  const frameTime = secondsAt(Math.round((t * fps.num) / fps.den), fps);
  const isOnFrame = frameTime <= t + TIME_TOLERANCE_S && frameTime >= t - TIME_TOLERANCE_S;
  // Adding 0 turns -0 into 0.
  return isOnFrame ? frameTime + 0 : t;
}

/**
 * A time that rounding has put just beside a frame's, as it puts `7 * (1 / 24)`, moved onto it.
 * The frames of every common rate count, so that a second has the same state at all of them.
 */
export const snapToFrame = (t: number, fps: Rate): number => snapTo(snapTo(t, TICKS), fps);

/**
 * Removes the rounding error of a sum of times, so that it lands on the frame or the decimal that
 * was meant.
 */
export function tidySeconds(t: number, fps: Rate): number {
  const frameTime = secondsAt(frameAt(t, fps), fps);
  return snapTo(t, fps) === frameTime ? frameTime : Math.round(t * 1e9) / 1e9;
}
