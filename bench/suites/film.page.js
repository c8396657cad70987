import { openFilm } from "../film.js";
import { finish, median, timeFrames } from "../measure.js";

/**
 * The time of a played frame in each second, and of that second's first frame when it is leapt to.
 */
async function timeFilm(size, quality, quick) {
  const { renderer, director, close } = await openFilm({ ...size, quality });
  const seconds = Array.from({ length: 92 }, (_, second) => second).filter(
    (second) => !quick || second % 23 === 0,
  );
  // One pass first, so that the driver has finished with its shaders and the GPU has woken.
  for (const second of seconds) {
    timeFrames(renderer, () => director.draw(second), { runs: 1, warm: 0 });
  }
  const played = seconds.map((second) =>
    timeFrames(renderer, (i) => director.draw(second + i / 24), {
      runs: 7,
      warm: 1,
      budgetMs: 200,
    }),
  );
  const sought = seconds.map((_, i) => {
    const index = (i * 37) % seconds.length;
    const began = performance.now();
    director.draw(seconds[index]);
    finish(renderer);
    return (performance.now() - began) / played[index];
  });
  close();
  return {
    median: median(played),
    worst: Math.max(...played),
    at: seconds[played.indexOf(Math.max(...played))],
    seek: median(sought),
  };
}

export default async function film({ report, quick, width, height }) {
  for (const quality of ["draft", "standard"]) {
    const times = await timeFilm({ width, height }, quality, quick);
    await report({ work: `the film at ${quality}: the median second`, ours: times.median });
    await report({ work: `its slowest second, ${times.at}`, ours: times.worst });
    await report({ work: "a random seek, over a played frame", ours: times.seek, unit: "x" });
  }
}
