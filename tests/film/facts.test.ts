import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { createSkyModel, loadTimeline } from "sky-director/core";
import { Sky as shipped } from "../../acts/index.js";

const timeline = await loadTimeline(fileURLToPath(new URL("../../timeline.json", import.meta.url)));
const Sky = createSkyModel(timeline);

/** The time of every frame from `start` up to `end`. */
const framesOf = (start, end) =>
  Array.from({ length: 2208 }, (_, frame) => frame / 24).filter((t) => t >= start && t < end);
const isRising = (values) => values.every((value, i) => i === 0 || value >= values[i - 1]);

test("92 seconds at 24 fps, in four acts and eleven shots, with its cues", () => {
  expect([timeline.duration, timeline.frameCount, timeline.shots.length]).toEqual([92, 2208, 11]);
  expect(timeline.cues).toMatchObject({ FLASH: 21.6, BLAST: 66 });
  expect(timeline.acts.map(({ name, start }) => [name, start, Sky.key(start).source])).toEqual([
    ["shore", 0, "moon"],
    ["secondsun", 21.6, "fireball"],
    ["oven", 50, "none"],
    ["lid", 70, "none"],
  ]);
  expect([timeline.shots[4].start, timeline.shots[4].end]).toEqual([21.6, 27.5]);
});

test("the second-sun entry is the same film", () => {
  for (const t of [0, 23, 58, 90]) {
    expect(shipped.report(t)).toEqual(Sky.report(t));
  }
});

test("the shore has a cool moon at 25 and 38, shadows and stars", () => {
  for (const t of framesOf(0, 21.6)) {
    const { key, sky } = Sky.report(t);
    expect(key).toMatchObject({ azimuth: 25, elevation: 38, shadows: true });
    expect(key.color[2]).toBeGreaterThan(key.color[0]);
    expect(sky).toMatchObject({ stars: 1, moon: { azimuth: 25, elevation: 38, radius: 0.85 } });
    expect(sky.sunProxy.elevation).toBeLessThan(-18);
  }
});

test("at the flash the source changes between two frames, under a whiteout", () => {
  expect(
    [518, 519].map((frame) => [
      Sky.key(frame / 24).source,
      Sky.channel("lens.whiteout", frame / 24),
    ]),
  ).toEqual([
    ["moon", 0],
    ["fireball", 1],
  ]);
});

test("the key swings from 25 through east to 186, arriving at 27.5, and the proxy is there from the flash", () => {
  const bearings = framesOf(21.5, 27.6).map(Sky.keyAzimuth);
  expect(isRising(bearings)).toBe(true);
  expect(Math.max(...bearings.slice(1).map((bearing, i) => bearing - bearings[i]))).toBeLessThan(2);
  expect([Sky.keyAzimuth(21.6), Sky.keyAzimuth(27.5), Sky.keyAzimuth(49.9)]).toEqual([
    25, 186, 186,
  ]);
  expect(Sky.keyAzimuth(27.4)).toBeLessThan(186);
  for (const t of framesOf(21.6, 50)) {
    expect(Sky.report(t)).toMatchObject({
      key: { shadows: true },
      sky: { stars: 0, sunProxy: { azimuth: 186, elevation: Sky.key(t).elevation } },
    });
  }
});

test("the fireball climbs from -1 to 22, passes 2 by second 23.5, and is still cut by the horizon at 30", () => {
  expect(isRising(framesOf(21.6, 50).map((t) => Sky.key(t).elevation))).toBe(true);
  expect(Sky.key(21.6).elevation).toBe(-1);
  expect(Sky.key(49.9999).elevation).toBeCloseTo(22, 2);
  expect(Sky.key(23.5).elevation).toBeGreaterThan(2);
  expect(Sky.channel("sky.disc.radius", 30)).toBeGreaterThan(Sky.key(30).elevation);
});

test("the oven and the lid have no key, no shadow and no disc, and their colours arrive unmixed", () => {
  for (const t of framesOf(50, 92)) {
    const { key, sky, ambient } = Sky.report(t);
    expect([
      key.intensity,
      key.shadows,
      sky.daylight,
      sky.physical,
      Sky.channel("sky.disc.intensity", t),
    ]).toEqual([0, false, 1, 0, 0]);
    expect(sky.sunProxy.elevation).toBeGreaterThan(75);
    expect(ambient.intensity).toBeGreaterThan(0);
  }
  expect(Sky.radiance(58, 0, 90)).toEqual(
    Sky.report(58).sky.zenithColor.map((part) => expect.closeTo(part, 9)),
  );
  expect(Sky.report(80).clouds.coverage).toBe(1);
});

test("the sightline runs from 730 m to 200 m, and the shimmer's phase is film time", () => {
  expect([Sky.air(0).sightline, Sky.air(92).sightline]).toEqual([730, 200]);
  for (const t of [0, 31.5, 58, 92]) {
    expect(Sky.report(t).shimmer.phase).toBeCloseTo(t, 9);
  }
  expect(timeline.acts.map((act) => act.labels["lens.heat.name"])).toEqual(
    Array(4).fill("secondsun_heat"),
  );
});

const SPANS = {
  ejecta: [50, 80],
  ignition: [46, 66],
  embers: [46, 92],
  smoke: [47, 92],
  dust: [62, 75],
  ash: [68, 92],
  steam: [80, 92],
};

test("each of the seven emitters runs for just its span", () => {
  for (const t of framesOf(0, 92)) {
    const running = Object.entries(Sky.rates(t)).map(([name, rate]) => [name, rate > 0]);
    expect(running, `second ${t}`).toEqual(
      Object.entries(SPANS).map(([name, [start, end]]) => [name, t >= start && t < end]),
    );
  }
});
