import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createSkyModel, loadTimeline, parseTimeline } from "sky-director/core";
import { longFilm, shortFilm } from "../long-film.js";
import { leap, median, timeBatches, timeEach, timeOnce } from "../measure.js";

const ramp = (from, to) => [
  { t: 0, value: from },
  { t: 20, value: to },
];

const CHANGING_AIR = {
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

async function timeLibrary(file, quick) {
  const loads = [];
  for (let run = 0; run < (quick ? 1 : 5); run++) {
    loads.push(await timeOnce(() => loadTimeline(file)));
  }
  const timeline = await loadTimeline(file);
  const first = timeEach(() => createSkyModel(timeline).report(0.9 * timeline.duration), {
    runs: 5,
    warm: 1,
  });
  const Sky = createSkyModel(timeline);
  const steady = (secondAt) =>
    1000 * timeBatches((i) => Sky.report(secondAt(i)), { batch: quick ? 50 : 5000 });
  return {
    load: median(loads),
    first,
    played: steady((i) => (i / 24) % timeline.duration),
    leapt: steady((i) => leap(i, 0, timeline.duration)),
  };
}

/** Small and large timelines through the pure library and the command line. */
export default async function width({ root, quick, report }) {
  const cwd = mkdtempSync(join(tmpdir(), "sky-bench-"));
  const films = {
    "five lines": shortFilm(),
    "10,000 keys": longFilm(10_000),
    "100,000 keys": longFilm(),
  };
  const times = {};
  try {
    for (const [name, film] of Object.entries(films)) {
      const file = join(cwd, "timeline.json");
      const command = (...args) =>
        timeEach(
          () =>
            execFileSync(process.execPath, [`${root}dist/cli.js`, ...args], { cwd, stdio: "pipe" }),
          { runs: quick ? 1 : 5, warm: 0 },
        );
      writeFileSync(file, JSON.stringify(film));
      const { load, first, played, leapt } = (times[name] = await timeLibrary(file, quick));
      report({ work: `${name}: loadTimeline`, ours: load });
      report({ work: `${name}: a new model and its first report`, ours: first });
      report({ work: `${name}: report, frame by frame`, ours: played, unit: "us" });
      report({ work: `${name}: report, leaping`, ours: leapt, unit: "us" });
      report({ work: `${name}: sky-director report`, ours: command("report", "--at", "10") });
      report({
        work: `${name}: sky-director check --no-frames`,
        ours: command("check", "--no-frames"),
      });
    }
  } finally {
    rmSync(cwd, { recursive: true });
  }
  for (const [what, work] of Object.entries({
    load: "loading",
    played: "a played report",
    leapt: "a leapt report",
  })) {
    report({
      work: `ten times the keys: ${work}`,
      ours: times["100,000 keys"][what] / times["10,000 keys"][what],
      unit: "x",
    });
  }

  for (const [name, film] of Object.entries(CHANGING_AIR)) {
    const Sky = createSkyModel(parseTimeline(film));
    const frames = [];
    for (let frame = 0; frame < (quick ? 24 : 480); frame++) {
      frames.push(await timeOnce(() => Sky.report(frame / 24)));
    }
    report({
      work: `${name}: the mean report of a first play`,
      ours: frames.reduce((sum, ms) => sum + ms) / frames.length,
    });
    report({ work: `${name}: the slowest`, ours: Math.max(...frames) });
  }
}
