// What it costs to ask the film for its state.
import { createSkyModel, loadTimeline } from "sky-director/core";
import { seekSecond, timeBatches } from "../measure.js";
import { FPS } from "../timelines.js";

export default async function reportSuite({ root, quick, report }) {
  const film = await loadTimeline(`${root}timeline.json`);
  const Sky = createSkyModel(film);
  const orders = {
    "at random": (i) => seekSecond(i, 0, film.duration),
    "frame by frame": (i) => (i / FPS) % film.duration,
  };
  for (const [order, secondOf] of Object.entries(orders)) {
    const ms = timeBatches((i) => Sky.report(secondOf(i)), { batchSize: quick ? 50 : 5000 });
    report({ work: `Sky.report(t), ${order}`, ours: 1000 * ms, unit: "us" });
  }
}
