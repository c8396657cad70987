import type { RenderEvent } from "./options.js";

/** The rate is that of the last so many frames, since acts differ in cost. */
const WINDOW = 96;
const WARMED_UP = 8;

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
  const marksMs = [performance.now()];
  return (frame) => {
    if (drawn.has(frame)) {
      return;
    }
    drawn.add(frame);
    // The wait for the first frame is mostly start-up, so it counts only until there is a better
    // measure.
    if (marksMs.push(performance.now()) > WINDOW + 1 || drawn.size === WARMED_UP) {
      marksMs.shift();
    }
    const framesPerSecond =
      (1000 * (marksMs.length - 1)) / (marksMs[marksMs.length - 1] - marksMs[0]);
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
