export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/**
 * Median milliseconds of `work(i)`, after a few runs that compile and warm it. Slow work stops at
 * `budgetMs`, but runs at least three times.
 */
export function timeEach(work, { runs = 60, warm = 4, budgetMs = 4000 } = {}) {
  for (let i = 0; i < warm; i++) {
    work(i);
  }
  const times = [];
  const began = performance.now();
  while (times.length < runs && (times.length < 3 || performance.now() - began < budgetMs)) {
    const start = performance.now();
    work(warm + times.length);
    times.push(performance.now() - start);
  }
  return median(times);
}

/** Milliseconds of work that can be done only once. */
export async function timeOnce(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/**
 * Milliseconds of one call of `work(i)`, for work too short for the clock: the median over batches.
 */
export function timeBatches(work, { batch = 1000, runs = 21 } = {}) {
  const whole = (run) => {
    for (let i = 0; i < batch; i++) {
      work(run * batch + i);
    }
  };
  return timeEach(whole, { runs }) / batch;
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
export const timeFrames = (renderer, draw, options) =>
  timeEach((i) => (draw(i), finish(renderer)), options);

/** The `i`th of a run of seconds that leaps all over a span. */
export const leap = (i, from, to) => from + (to - from) * ((i * 0.618033988749895) % 1);
