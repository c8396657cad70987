import { expect, test } from "vitest";
import { modelOf } from "../support/timelines.js";

const skyOf = (act, rest) => modelOf([{ name: "only", start: 0, ...act }], rest);
const luminance = ([r, g, b]) => 0.2126 * r + 0.7152 * g + 0.0722 * b;
const samples = (count, read) =>
  Array.from({ length: count + 1 }, (_, i) => read((100 * i) / count));
const largestStep = (values) =>
  Math.max(...values.slice(1).map((value, i) => Math.abs(value - values[i])));

test("twilight falls without steps, in the sky and on the ground", () => {
  const Sky = skyOf({
    key: {
      elevation: [
        { t: 0, value: 4 },
        { t: 100, value: -18 },
      ],
    },
  });
  const ground = (t) =>
    (luminance(Sky.report(t).ambient.color) * Sky.report(t).ambient.intensity) /
    Sky.report(t).exposure;
  for (const read of [
    (t) => luminance(Sky.radiance(t, 235, 10)),
    (t) => luminance(Sky.radiance(t, 55, 60)),
    ground,
  ]) {
    // Twilight falls tenfold in two degrees, which is 2.6% for each of these samples.
    const logs = samples(1000, (t) => Math.log(read(t)));
    expect(largestStep(logs)).toBeLessThan(0.045);
    expect(logs[0] - logs.at(-1)).toBeGreaterThan(10);
  }
});

test("the automatic exposure makes noon, sunset and midnight all read, in that order", () => {
  const [noon, sunset, midnight] = [
    { elevation: 70 },
    { elevation: 1 },
    { source: "moon", elevation: 50 },
  ].map((key) => {
    const report = skyOf({ key }).report(0);
    return (
      report.key.intensity * luminance(report.key.color) * report.key.direction[1] +
      report.ambient.intensity * luminance(report.ambient.color)
    );
  });
  expect(noon).toBeLessThan(6);
  expect(sunset).toBeLessThan(noon);
  expect(midnight).toBeLessThan(sunset);
  expect(midnight).toBeGreaterThan(0.2);
});

test("the key reddens as the sun sinks or the haze thickens, unless its colour is written", () => {
  const blueOf = (act) => skyOf(act).key(0).color[2];
  expect(blueOf({ key: { elevation: 3 } })).toBeLessThan(0.4 * blueOf({}));
  expect(blueOf({ sky: { haze: 1.5 } })).toBeLessThan(0.6 * blueOf({}));
  expect(blueOf({ key: { elevation: 3, color: [1, 1, 1] } })).toBe(1);
});

test("keyed haze changes the sky smoothly, across the LUTs that it lies between", () => {
  const Sky = skyOf({
    sky: {
      haze: [
        { t: 0, value: 0.03 },
        { t: 100, value: 0.3 },
      ],
    },
  });
  const logs = samples(200, (t) => Math.log(luminance(Sky.radiance(t, 0, 30))));
  expect(largestStep(logs)).toBeLessThan(0.01);
  // A sky that ignored its haze would be smooth too.
  expect(logs.at(-1) - logs[0]).toBeGreaterThan(0.1);
});

test("two suns scatter as the sum of each", () => {
  const [both, first, second] = [
    { sky: { secondSun: { azimuth: 90, elevation: 20, brightness: 1 } } },
    {},
    { key: { azimuth: 90, elevation: 20 } },
  ].map((act) => skyOf(act).radiance(0, 10, 25)[1]);
  expect(both / (first + second)).toBeCloseTo(1, 5);
});

test("Mars is butterscotch by day and bluer round the sun, and space is black", () => {
  const mars = skyOf({ look: "mars" });
  const [away, near] = [mars.radiance(0, 150, 40), mars.radiance(0, 333, 22)];
  expect(away[0]).toBeGreaterThan(2 * away[2]);
  expect(near[2] / near[0]).toBeGreaterThan(2 * (away[2] / away[0]));
  expect(luminance(skyOf({ look: "space" }).radiance(0, 0, 45))).toBeLessThan(1e-6);
});

test("under the almanac the key passes from sun to moon with no jump in its light", () => {
  const date = [
    { t: 0, value: "2026-01-03T13:00:00+01:00" },
    { t: 100, value: "2026-01-03T19:00:00+01:00" },
  ];
  const Sky = skyOf(
    { key: { source: "almanac" } },
    { date, place: { latitude: 59.33, longitude: 18.07 } },
  );
  const keys = samples(2000, Sky.key);
  expect([keys[0].azimuth, keys.at(-1).azimuth]).toEqual([
    Sky.report(0).sky.sunProxy.azimuth,
    Sky.report(100).sky.moon.azimuth,
  ]);
  expect(Math.min(keys[0].intensity, keys.at(-1).intensity)).toBeGreaterThan(0.1);
  for (const axis of [0, 1, 2]) {
    expect(largestStep(keys.map((key) => key.direction[axis] * key.intensity))).toBeLessThan(0.05);
  }
  expect(Sky.report(100).sky.moon.phase).toBeCloseTo(0.5, 1);
});
