// The shipped film: a played frame in each of its seconds, and a seek to each.
import { openFilm } from "../film.js";
import { median, timeFrames } from "../measure.js";
import { DURATION_S, FPS } from "../timelines.js";

/** Shares no factor with the number of seconds, so that its multiples visit each of them once. */
const SHUFFLE_STRIDE = 37;
const PLAYED_FRAMES = { runs: 7, warmUps: 1, budgetMs: 200 };

async function timeFilm({ width, height, quality, seconds }) {
  const { renderer, director } = await openFilm({ name: "film", width, height, quality });
  const timeSeek = (t) => timeFrames(renderer, () => director.draw(t), { runs: 1, warmUps: 0 });
  const timePlay = (t) => timeFrames(renderer, (i) => director.draw(t + i / FPS), PLAYED_FRAMES);

  // One pass first, so that the driver has finished with its shaders and the GPU has woken.
  seconds.forEach(timeSeek);
  const playedMs = seconds.map(timePlay);
  const seekRatios = seconds.map((_, i) => {
    const index = (i * SHUFFLE_STRIDE) % seconds.length;
    return timeSeek(seconds[index]) / playedMs[index];
  });
  renderer.forceContextLoss();
  return { playedMs, seekRatios };
}

export default async function filmSuite({ report, quick, width, height }) {
  const seconds = quick ? [0, 23, 46, 69] : Array.from({ length: DURATION_S }, (_, t) => t);
  for (const quality of ["draft", "standard"]) {
    const { playedMs, seekRatios } = await timeFilm({ width, height, quality, seconds });
    const slowestMs = Math.max(...playedMs);
    const slowestSecond = seconds[playedMs.indexOf(slowestMs)];
    await report({ work: `the film at ${quality}: the median second`, ours: median(playedMs) });
    await report({ work: `its slowest second, ${slowestSecond}`, ours: slowestMs });
    await report({
      work: "a random seek, over a played frame",
      ours: median(seekRatios),
      unit: "x",
    });
  }
}
