import { expect, test } from "vitest";
import { AgXToneMapping, Vector3 } from "three";
import { parseTimeline } from "sky-director";
import { errorOf, luminance, oneAct, openHost, steps, view } from "../../support/host.js";

const CLEAR = { extinction: 0 };
const NO_STARS = { starBrightness: 0, milkyWay: 0, disc: { intensity: 0 } };

function bearingOf({ camera, width, height }, x, y) {
  const towards = new Vector3(((x + 0.5) / width) * 2 - 1, 1 - ((y + 0.5) / height) * 2, 0.5)
    .unproject(camera)
    .sub(camera.position)
    .normalize();
  return [
    (Math.atan2(towards.x, -towards.z) * 180) / Math.PI,
    (Math.asin(towards.y) * 180) / Math.PI,
  ];
}

test.each([
  [
    "by day and through twilight",
    { key: { azimuth: 30, elevation: steps([88, 45, 10, 2, -2, -6, -10]) } },
  ],
  [
    "with haze between two tables",
    { key: { azimuth: 30, elevation: steps([50, 8]) }, sky: { haze: 0.4 } },
  ],
  [
    "under two suns",
    {
      key: { elevation: steps([20]) },
      sky: {
        secondSun: { azimuth: 100, elevation: 5, brightness: 0.6, color: "3000K", radius: 0.01 },
      },
    },
  ],
  [
    "under the moon",
    {
      key: { source: "moon", azimuth: 100, elevation: steps([30]) },
      sky: { moon: { radius: 0.01 } },
    },
  ],
  [
    "half authored",
    {
      key: { azimuth: 30, elevation: steps([25, 1]) },
      sky: {
        physical: 0.5,
        zenithColor: "#27477d",
        horizonColor: "#f2a25c",
        aureole: { intensity: 0.5 },
      },
    },
  ],
])("the drawn sky is within three percent of Sky.radiance %s", async (_, act) => {
  const host = await openHost(
    oneAct({ ...act, sky: { ...NO_STARS, ...act.sky }, air: CLEAR }, view(0, 42, 100)),
    { stage: false, width: 128, height: 96 },
  );
  for (const { t } of act.key.elevation) {
    const frame = host.linear(t);
    const { exposure } = host.Sky.report(t);
    let compared = 0;
    for (let y = 2; y < 96; y += 6) {
      for (let x = 3; x < 128; x += 11) {
        const [azimuth, elevation] = bearingOf(host, x, y);
        if (elevation < 1) {
          continue;
        }
        const wanted = host.Sky.radiance(t, azimuth, elevation).map((part) => part * exposure);
        const out =
          Math.max(...frame.at(x, y).map((part, c) => Math.abs(part - wanted[c]))) /
          Math.max(...wanted);
        expect(out, `second ${t}, azimuth ${azimuth}, elevation ${elevation}`).toBeLessThan(0.03);
        compared++;
      }
    }
    expect(compared).toBeGreaterThan(100);
  }
});

test("a sun exactly overhead gives finite light that half floats can hold, with its disc", async () => {
  const host = await openHost(
    oneAct(
      {
        key: { elevation: 90 },
        sky: { exposure: steps([4e-5, 50]) },
        clouds: { coverage: 0.02, cirrus: 0.02 },
      },
      view(0, 90, 20),
    ),
  );
  for (const t of [0, 1]) {
    expect(
      host.linear(t).data.every((value) => Number.isFinite(value) && value >= 0 && value < 65_504),
    ).toBe(true);
  }
  const frame = host.linear(0);
  expect(luminance(frame.at(80, 45))).toBeGreaterThan(10 * luminance(frame.at(100, 45)));
});

test("night under a full moon is not black, in the sky or on the ground", async () => {
  const frame = (
    await openHost(oneAct({ key: { source: "moon", azimuth: 180, elevation: 45 } }))
  ).linear(0);
  expect(luminance(frame.at(20, 20))).toBeGreaterThan(0.004);
  expect(luminance(frame.at(20, 80))).toBeGreaterThan(0.01);
});

test.each([
  ["physical", {}],
  ["authored", { zenithColor: "#27477d", horizonColor: "#f2a25c" }],
])("the %s horizon has no bright stripe, and far ground meets it in one colour", async (_, sky) => {
  const host = await openHost(
    oneAct(
      { key: { azimuth: 40, elevation: 15 }, sky, air: { sightline: 1500 } },
      view(0, 0, 2, [0, 30, 500]),
    ),
  );
  const frame = host.linear(0);
  for (let y = 25; y < 65; y++) {
    expect(errorOf(frame.at(80, y), frame.at(80, y + 1)), `row ${y}`).toBeLessThan(0.02);
  }
});

test("the horizon cuts the disc", async () => {
  const frame = (
    await openHost(
      oneAct(
        {
          key: { azimuth: 0, elevation: 0 },
          sky: { physical: 0, disc: { radius: 6 } },
          air: CLEAR,
        },
        view(0, 0),
      ),
      { stage: false },
    )
  ).linear(0);
  expect(luminance(frame.at(80, 40))).toBeGreaterThan(10);
  expect(luminance(frame.at(80, 50))).toBeLessThan(0.2);
});

test("a dark gradient on the canvas is dithered, and does not band", async () => {
  const host = await openHost(
    oneAct(
      {
        key: { source: "none" },
        sky: { zenithColor: "#0a0a10", horizonColor: "#101018", ...NO_STARS },
        air: CLEAR,
      },
      view(0, 30, 20),
    ),
    { stage: false },
  );
  host.renderer.toneMapping = AgXToneMapping;
  const bytes = host.bytes(0);
  const means = Array.from(
    { length: 90 },
    (_, y) =>
      Array.from({ length: 160 }, (_, x) => bytes[4 * (160 * y + x) + 2]).reduce((a, b) => a + b) /
      160,
  );
  expect(Math.max(...means) - Math.min(...means)).toBeGreaterThan(1);
  // A band's edge is a whole step between two rows.
  expect(Math.max(...means.slice(1).map((mean, y) => Math.abs(mean - means[y])))).toBeLessThan(
    0.35,
  );
});

test("Sirius stands where it should, and keeps its light through a slow pan", async () => {
  // Right ascension 101.287, declination -16.716: on the meridian, from latitude 35.
  const azimuth = [
    { t: 0, value: 180 },
    { t: 10, value: 180.1 },
  ];
  const host = await openHost(
    oneAct(
      { key: { elevation: -40 }, sky: { starTurn: 101.287, milkyWay: 0 } },
      view(azimuth, 90 - 35 - 16.716, 9),
    ),
    { stage: false },
  );
  const totals = Array.from({ length: 11 }, (_, t) => {
    const frame = host.linear(t);
    let sum = 0;
    for (let y = 41; y < 49; y++) {
      for (let x = 75; x < 84; x++) {
        sum += luminance(frame.at(x, y));
      }
    }
    return sum;
  });
  expect(Math.min(...totals)).toBeGreaterThan(1);
  expect(Math.max(...totals) / Math.min(...totals)).toBeLessThan(1.02);
});

test("every named look is finite, lit, and unlike the others", async () => {
  const looks = [
    "clear-noon",
    "golden-hour",
    "blue-hour",
    "moonlit",
    "overcast",
    "storm",
    "fog",
    "wildfire",
    "mars",
    "space",
  ];
  const host = await openHost(oneAct(), { quality: "draft", width: 64, height: 36 });
  await host.Sky.setTimeline(
    parseTimeline({
      ...oneAct(),
      acts: looks.map((look, start) => ({ name: `look${start}`, start, look })),
    }),
  );
  const means = looks.map((_, t) => {
    const { data } = host.linear(t);
    expect(data.every(Number.isFinite)).toBe(true);
    return [0, 1, 2].map(
      (c) =>
        data.reduce((sum, value, i) => sum + (i % 4 === c ? Math.min(value, 4) : 0), 0) / (64 * 36),
    );
  });
  means.forEach((mean, i) => {
    expect(luminance(mean), looks[i]).toBeGreaterThan(0.01);
    expect(luminance(mean), looks[i]).toBeLessThan(1.5);
    for (let j = 0; j < i; j++) {
      expect(errorOf(mean, means[j]), `${looks[i]} and ${looks[j]}`).toBeGreaterThan(0.1);
    }
  });
});
