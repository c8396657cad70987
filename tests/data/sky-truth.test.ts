import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { modelOf } from "../support/timelines.js";

const read = (name) =>
  readFileSync(new URL(`../../../shared/data/sky-truth/${name}`, import.meta.url), "utf8");

function rowsOf(name) {
  const [head, ...lines] = read(name)
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  return lines.map((cells) =>
    Object.fromEntries(
      cells.map((cell, i) => [head[i], Number.isNaN(Number(cell)) ? cell : Number(cell)]),
    ),
  );
}

const skyOf = (act, rest) => modelOf([{ name: "only", start: 0, ...act }], rest);
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const xyzOf = ([r, g, b]) => [
  0.4124 * r + 0.3576 * g + 0.1805 * b,
  0.2126 * r + 0.7152 * g + 0.0722 * b,
  0.0193 * r + 0.1192 * g + 0.9505 * b,
];
const uvOf = ([x, y, z]) => [4 * x, 9 * y].map((part) => part / (x + 15 * y + 3 * z));

function degreesApart(azimuthA, elevationA, azimuthB, elevationB) {
  const rad = Math.PI / 180;
  const haversine =
    Math.sin(((elevationA - elevationB) * rad) / 2) ** 2 +
    Math.cos(elevationA * rad) *
      Math.cos(elevationB * rad) *
      Math.sin(((azimuthA - azimuthB) * rad) / 2) ** 2;
  return (2 * Math.asin(Math.sqrt(haversine))) / rad;
}

test.each([
  ["2013-05-27", 0.06, 0.005],
  ["2013-09", 0.12, 0.012],
])("the default sky matches the one measured on %s", (day, luminanceBound, colorBound) => {
  const pairs = rowsOf("kider_sky_xyz.csv")
    .filter(
      (row) =>
        row.scan_utc.startsWith(day) &&
        row.sample !== 0 &&
        degreesApart(row.view_az_deg, row.view_el_deg, row.sun_az_fit_deg, row.sun_el_deg) > 10,
    )
    .map((row) => {
      const Sky = skyOf({ key: { azimuth: row.sun_az_fit_deg, elevation: row.sun_el_deg } });
      const ours = xyzOf(Sky.radiance(0, row.view_az_deg, row.view_el_deg));
      return [ours, [row.X, row.Y_cd_m2, row.Z]];
    });
  // One brightness scale is fitted for each day, so this holds the sky's pattern, not its level.
  const scale = median(pairs.map(([ours, real]) => real[1] / ours[1]));
  const luminance = median(pairs.map(([ours, real]) => Math.abs((scale * ours[1]) / real[1] - 1)));
  const color = median(
    pairs.map(([ours, real]) =>
      Math.hypot(uvOf(ours)[0] - uvOf(real)[0], uvOf(ours)[1] - uvOf(real)[1]),
    ),
  );
  console.info(
    `${day}: ${pairs.length} directions, ` +
      `luminance ${(100 * luminance).toFixed(1)}%, colour ${color.toFixed(4)}`,
  );
  expect(pairs.length).toBeGreaterThan(300);
  expect(luminance).toBeLessThanOrEqual(luminanceBound);
  expect(color).toBeLessThanOrEqual(colorBound);
});

test("light on the ground is within 1.8x of the almanac's, from a sun at 60 degrees down to -12", () => {
  const ratios = rowsOf("illuminance_vs_sun_elevation.csv")
    .filter(({ sun_el_deg }) => sun_el_deg >= -12 && sun_el_deg <= 60)
    .map(({ sun_el_deg, horizontal_lux }) => {
      const { key, ambient, exposure } = skyOf({ key: { elevation: sun_el_deg } }).report(0);
      const keyLight = xyzOf(key.color)[1] * key.intensity * Math.max(0, key.direction[1]);
      const skyLight = xyzOf(ambient.color)[1] * ambient.intensity;
      return (keyLight + skyLight) / exposure / horizontal_lux;
    });
  const lowest = Math.min(...ratios).toFixed(2);
  const highest = Math.max(...ratios).toFixed(2);
  console.info(`ours over the almanac's: ${lowest} to ${highest}`);
  expect(ratios.length).toBeGreaterThan(20);
  expect(ratios.filter((ratio) => !(Math.max(ratio, 1 / ratio) <= 1.8))).toEqual([]);
});

test("sun and moon are within 0.02 degrees of JPL Horizons while they are up", () => {
  const { locations, positions } = JSON.parse(read("horizons_usno_sun_moon_2026.json"));
  const errors = locations.flatMap(({ name, lat, lng }) =>
    [
      ["sun", "sunProxy"],
      ["moon", "moon"],
    ].flatMap(([body, reported]) =>
      Object.entries(positions[name][body])
        .filter(([, { altitude }]) => altitude > 0)
        .map(([date, { azimuth, altitude }]) => {
          const ours = skyOf(
            { key: { source: "almanac" }, sky: { physical: 0 } },
            { date, place: { latitude: lat, longitude: lng } },
          ).report(0).sky[reported];
          return degreesApart(ours.azimuth, ours.elevation, azimuth, altitude);
        }),
    ),
  );
  console.info(
    `${errors.length} positions, the worst ${Math.max(...errors).toFixed(4)} degrees out`,
  );
  expect(errors.length).toBeGreaterThan(500);
  expect(Math.max(...errors)).toBeLessThan(0.02);
});
