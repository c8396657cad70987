import type { RenderEvent } from "./options.js";

/** The rate is that of the last so many frames, since acts differ in cost. */
const RATE_WINDOW_FRAMES = 96;
/** The wait for the first frame is mostly start-up, so it counts only until so many are drawn. */
const WARM_UP_FRAMES = 8;

/**
 * Returns the function to call with each frame that is drawn. It counts a frame once, however often
 * that is.
 */
export function trackProgress(
  frames: number,
  doneBefore: number,
  emit: (event: RenderEvent) => void,
): (frame: number) => void {
  const drawn = new Set<number>();
  const timestampsMs = [performance.now()];
  return (frame) => {
    if (drawn.has(frame)) {
      return;
    }
    drawn.add(frame);
    timestampsMs.push(performance.now());
    if (timestampsMs.length > RATE_WINDOW_FRAMES + 1 || drawn.size === WARM_UP_FRAMES) {
      timestampsMs.shift();
    }
    const intervals = timestampsMs.length - 1;
    const elapsedMs = timestampsMs[intervals] - timestampsMs[0];
    const framesPerSecond = (1000 * intervals) / elapsedMs;
    const done = doneBefore + drawn.size;
    emit({
      type: "progress",
      frame,
      done,
      frames,
      framesPerSecond,
      secondsLeft: (frames - done) / framesPerSecond,
    });
  };
}
