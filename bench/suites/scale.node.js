// Small and large timelines, through the model and the command line.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createSkyModel, loadTimeline, parseTimeline } from "sky-director/core";
import { runCommand } from "../command.js";
import { mean, median, seekSecond, timeBatches, timeEach, timeOnce } from "../measure.js";
import { inScratchFolder } from "../scratch.js";
import { FPS, longFilm, shortFilm } from "../timelines.js";

const ramp = (from, to) => [
  { t: 0, value: from },
  { t: 20, value: to },
];

/** Each of these makes the model build new tables as it plays. */
const CHANGING_ATMOSPHERES = {
  "sky.gas keyed": shortFilm({ sky: { gas: ramp(1, 4) } }),
  "sky.groundAlbedo keyed": shortFilm({
    sky: { groundAlbedo: ramp([0.1, 0.1, 0.1], [0.9, 0.9, 0.9]) },
  }),
  "sky.hazeColor keyed, at sunset": shortFilm({
    key: { elevation: 2 },
    sky: { haze: 1, hazeColor: ramp([0.92, 0.92, 0.92], [0.9, 0.6, 0.3]) },
  }),
  "golden-hour into wildfire": {
    ...shortFilm(),
    acts: [
      { name: "from", start: 0, look: "golden-hour" },
      { name: "into", start: 0.5, look: "wildfire", blend: 19 },
    ],
  },
};

/** Gives milliseconds, by the name of the work. */
async function timeModel(file, quick) {
  const loadsMs = [];
  while (loadsMs.length < (quick ? 1 : 5)) {
    loadsMs.push(await timeOnce(() => loadTimeline(file)));
  }
  const timeline = await loadTimeline(file);
  const { duration } = timeline;
  const firstReport = () => createSkyModel(timeline).report(0.9 * duration);
  const Sky = createSkyModel(timeline);
  const timeReports = (secondOf) =>
    timeBatches((i) => Sky.report(secondOf(i)), { batchSize: quick ? 50 : 5000 });
  return {
    loadTimeline: median(loadsMs),
    "a new model and its first report": timeEach(firstReport, { runs: 5, warmUps: 1 }),
    "report, frame by frame": timeReports((i) => (i / FPS) % duration),
    "report, at random": timeReports((i) => seekSecond(i, 0, duration)),
  };
}

function timeTimeline({ root, quick, report }, name, written) {
  return inScratchFolder(async (folder) => {
    const file = join(folder, "timeline.json");
    writeFileSync(file, JSON.stringify(written));
    const timeCommand = (...args) =>
      timeEach(() => runCommand(root, folder, args), { runs: quick ? 1 : 5, warmUps: 0 });
    const times = {
      ...(await timeModel(file, quick)),
      "sky-director report": timeCommand("report", "--at", "10"),
      "sky-director check --no-frames": timeCommand("check", "--no-frames"),
    };
    for (const [work, ours] of Object.entries(times)) {
      report({ work: `${name}: ${work}`, ours });
    }
    return times;
  });
}

async function timeFirstPlay({ quick, report }, name, written) {
  const Sky = createSkyModel(parseTimeline(written));
  const frameCount = quick ? FPS : written.duration * FPS;
  const reportsMs = [];
  for (let frame = 0; frame < frameCount; frame++) {
    reportsMs.push(await timeOnce(() => Sky.report(frame / FPS)));
  }
  report({ work: `${name}: the mean report of a first play`, ours: mean(reportsMs) });
  report({ work: `${name}: the slowest`, ours: Math.max(...reportsMs) });
}

export default async function scaleSuite(bench) {
  await timeTimeline(bench, "five lines", shortFilm());
  const fewer = await timeTimeline(bench, "10,000 keys", longFilm(10_000));
  const more = await timeTimeline(bench, "100,000 keys", longFilm(100_000));
  for (const work of Object.keys(more)) {
    bench.report({
      work: `ten times the keys: ${work}`,
      ours: more[work] / fewer[work],
      unit: "x",
    });
  }
  for (const [name, written] of Object.entries(CHANGING_ATMOSPHERES)) {
    await timeFirstPlay(bench, name, written);
  }
}
