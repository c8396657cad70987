import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { expect, test } from "vitest";
import { createSkyModel, parseTimeline } from "sky-director/core";
import { sampleCurves } from "../../src/inspect/curve.js";
import { sampleTimes } from "../../src/inspect/samples.js";
import { seriesOf } from "../../src/inspect/series.js";
import { ticksOf } from "../../src/inspect/ticks.js";
import { folderWith, runCommand } from "../support/command.js";
import { FILES, withActNamed } from "./film.js";

const film = (act, rest = {}) =>
  createSkyModel(
    parseTimeline({
      version: 1,
      fps: 24,
      duration: 100,
      acts: [{ name: "only", start: 0, sky: { physical: 0 }, ...act }],
      ...rest,
    }),
  );
const curveOf = (model, name) =>
  sampleCurves(model.timeline, [seriesOf(model).get(name)], { from: 0, to: 100 }, 50)[0];

test("a plot has a lane for each channel, with its keys, under the acts and cues", async () => {
  const folder = folderWith(FILES);
  expect(
    (await runCommand(folder, "plot", "-c", "air.sightline", "-c", "air.wind")).stdout.trim(),
  ).toBe("out/plot.svg");
  const svg = readFileSync(join(folder, "out/plot.svg"), "utf8");
  for (const word of [
    "air.sightline (log scale)",
    "air.wind.speed",
    "air.wind.azimuth",
    "day",
    "mist",
    "GUST",
  ]) {
    expect(svg).toContain(`>${word}<`);
  }
  expect(svg.match(/class="curve"/g)).toHaveLength(3);
  expect(svg.match(/class="key"/g)).toHaveLength(2);
});

test("a name that looks like markup stays text, and the PNG has the width that was asked for", async () => {
  const folder = folderWith(withActNamed('</text><script>&"\u0001'));
  await runCommand(folder, "plot", "-o", "a.svg");
  await runCommand(folder, "plot", "-o", "new folder/a.png", "--width", "640");
  const svg = readFileSync(join(folder, "a.svg"), "utf8");
  expect(svg).not.toContain("<script");
  expect(svg).toContain(">&#60;/text&#62;&#60;script&#62;&#38;&#34;\ufffd<");
  expect(await sharp(join(folder, "new folder/a.png")).metadata()).toMatchObject({
    format: "png",
    width: 640,
  });
});

test("an output that is no picture is refused, so a slip cannot replace the timeline", async () => {
  const folder = folderWith(FILES);
  expect(await runCommand(folder, "plot", "-o", "timeline.json")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("must end in .svg or .png"),
  });
  expect((await runCommand(folder, "plot", "-o", "timeline.json/a.svg")).stderr).toContain(
    "cannot be written",
  );
  const timeline = JSON.parse(readFileSync(join(folder, "timeline.json"), "utf8"));
  expect(timeline).toEqual(FILES["timeline.json"]);
  expect(existsSync(join(folder, "out"))).toBe(false);
});

test("a cut is upright, and a flash between two samples is not lost", () => {
  const intensity = [
    { t: 31, value: 1 },
    { t: 31, value: 9 },
    { t: 31.01, value: 1 },
  ];
  const { times, values, high } = curveOf(film({ key: { intensity } }), "key.intensity");
  const cut = times.indexOf(31);
  expect([high, values[cut - 1], values[cut]]).toEqual([9, [1], [9]]);
  expect(times[cut - 1]).toBeCloseTo(31, 4);
});

test("a crowd of keys costs few samples and keeps its one spike", () => {
  const intensity = Array.from({ length: 20_000 }, (_, i) => ({
    t: i / 200,
    value: i === 12_345 ? 50 : 1 + (i % 2),
  }));
  const { times, high, keys } = curveOf(film({ key: { intensity } }), "key.intensity");
  expect({ high, keys }).toEqual({ high: 50, keys: [] });
  expect(times.length).toBeLessThan(120);
});

test("the ruler counts as timecode does, down to frames", () => {
  const labels = (window, most) =>
    ticksOf(window, { num: 24, den: 1 }, most).flatMap(({ label }) => label ?? []);
  expect(labels({ from: 0, to: 92 }, 4)).toEqual(["0:00", "0:30", "1:00", "1:30"]);
  expect(labels({ from: 3599.5, to: 3600.5 }, 4)).toEqual(["12f", "18f", "1:00:00", "6f", "12f"]);
});

test("samples stand for every shot, however short, and keep to a limit", () => {
  const { timeline } = film({}, { shots: [{ start: 0 }, { start: 50 }, { start: 50.5 }] });
  expect(sampleTimes(timeline, { from: 0, to: 100 }, 3, 10)).toEqual([25, 50.25, 75.25]);
  expect(sampleTimes(timeline, { from: 0, to: 100 }, 2, 2)).toEqual([25, 75]);
});
