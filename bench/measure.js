const FEWEST_RUNS = 3;
/** Multiples of the golden ratio's fraction spread evenly, and no two in a row are close. */
const GOLDEN_FRACTION = 0.618033988749895;

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

export const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

/**
 * Median milliseconds of `work(i)`, after `warmUps` runs that are not timed. Slow work stops at
 * `budgetMs`, but runs at least three times.
 */
export function timeEach(work, { runs = 60, warmUps = 4, budgetMs = 4000 } = {}) {
  for (let i = 0; i < warmUps; i++) {
    work(i);
  }
  const times = [];
  const deadlineMs = performance.now() + budgetMs;
  const hasTime = () => times.length < FEWEST_RUNS || performance.now() < deadlineMs;
  while (times.length < runs && hasTime()) {
    const startMs = performance.now();
    work(warmUps + times.length);
    times.push(performance.now() - startMs);
  }
  return median(times);
}

/** Milliseconds of work that can be done only once. */
export async function timeOnce(work) {
  const startMs = performance.now();
  await work();
  return performance.now() - startMs;
}

/** Milliseconds of one `work(i)`, for work too short for the clock: the median over batches. */
export function timeBatches(work, { batchSize = 1000, runs = 21 } = {}) {
  const runBatch = (batch) => {
    for (let i = 0; i < batchSize; i++) {
      work(batch * batchSize + i);
    }
  };
  return timeEach(runBatch, { runs }) / batchSize;
}

const pixel = new Uint8Array(4);

/** Waits for the GPU, by reading one pixel of the canvas. */
export function finish(renderer) {
  const gl = renderer.getContext();
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
  if (gl.isContextLost()) {
    throw new Error("The WebGL context was lost.");
  }
}

/** Median milliseconds a frame, where `draw(i)` draws frame `i` to the canvas. */
export function timeFrames(renderer, draw, options) {
  const drawAndFinish = (i) => {
    draw(i);
    finish(renderer);
  };
  return timeEach(drawAndFinish, options);
}

/** The second that the `i`th of a run of random seeks lands on. */
export const seekSecond = (i, from, to) => from + (to - from) * ((i * GOLDEN_FRACTION) % 1);
