import { expect, test } from "vitest";
import { Mesh, MeshLambertMaterial, PlaneGeometry } from "three";
import { parseTimeline } from "sky-director";
import { differences, luminance, oneAct, openHost, steps, view } from "../../support/host.js";

const meanGap = (a, b) => a.reduce((sum, value, i) => sum + Math.abs(value - b[i]), 0) / a.length;

/** Which pixels show cloud, given clouds that glow red against a blue sky. */
const redOf = ({ data }) =>
  Array.from({ length: data.length / 4 }, (_, i) => data[4 * i] > data[4 * i + 2]);
const GLOWING = {
  key: { source: "none" },
  sky: { zenithColor: [0, 0, 1], horizonColor: [0, 0, 1] },
  air: { extinction: 0 },
};

test("coverage is the share of the sky overhead that is hidden, and draft has the same shapes", async () => {
  const coverages = [0, 0.2, 0.5, 1];
  const written = oneAct(
    {
      ...GLOWING,
      clouds: {
        coverage: steps(coverages),
        height: 15_000,
        thickness: 600,
        color: [0, 0, 0],
        emission: [2, 0, 0],
      },
    },
    view(0, 90, 50),
  );
  const standard = await openHost(written, { stage: false });
  const draft = await openHost(written, { stage: false, quality: "draft" });
  coverages.forEach((coverage, t) => {
    const red = redOf(standard.linear(t));
    expect(
      Math.abs(red.filter(Boolean).length / red.length - coverage),
      `coverage ${coverage}`,
    ).toBeLessThan(0.13);
    expect(differences(red, redOf(draft.linear(t))) / red.length).toBeLessThan(0.1);
  });
});

test("a closed deck hides the disc and the stars", async () => {
  const host = await openHost(
    oneAct(
      {
        key: { azimuth: 0, elevation: steps([40, 40, -40, -40]) },
        clouds: { coverage: steps([0, 1, 0, 1]) },
      },
      view(0, 40),
    ),
    { stage: false },
  );
  const [sun, overcast, stars, starless] = [0, 1, 2, 3].map((t) => {
    const greens = host
      .linear(t)
      .data.filter((_, i) => i % 4 === 1)
      .sort();
    return greens.at(-1) / greens[greens.length >> 1];
  });
  expect(Math.min(sun, stars)).toBeGreaterThan(8);
  expect(Math.max(overcast, starless)).toBeLessThan(2.5);
});

test("the ground is in shade when a cloud hides the sun from it", async () => {
  const offset = steps(Array.from({ length: 10 }, (_, i) => [1370 * i, 0, 590 * i]));
  const act = {
    key: { azimuth: 0, elevation: 40, intensity: 3 },
    ambient: { intensity: 0 },
    sky: { physical: 0, disc: { radius: 2 } },
    air: { extinction: 0 },
    clouds: { coverage: 0.25, density: 2, offset },
  };
  const host = await openHost(oneAct(act, view(0, 0, 100)), { stage: false });
  host.scene.add(
    new Mesh(new PlaneGeometry(99, 99).rotateX(-Math.PI / 2), new MeshLambertMaterial()),
  );
  const pairs = offset
    .map(({ t }) => host.linear(t))
    .map((frame) => [luminance(frame.at(80, 13)) > 20, luminance(frame.at(80, 80)) > 0.25]);
  expect(new Set(pairs.map(([sees]) => sees)).size).toBe(2);
  expect(pairs.filter(([sees, isLit]) => sees === isLit).length).toBeGreaterThanOrEqual(9);
});

test("swapping in a timeline with clouds shades materials that were patched without them", async () => {
  const cloudy = oneAct({
    key: { intensity: 3 },
    clouds: {
      coverage: 0.5,
      density: 3,
      offset: steps([
        [0, 0, 0],
        [2000, 0, 0],
      ]),
    },
  });
  const fresh = await openHost(cloudy);
  const swapped = await openHost(oneAct({ key: { intensity: 3 } }));
  const groundLight = (host) => luminance(host.linear(0).at(10, 85));
  // The comparison means nothing unless a cloud does shade the ground.
  expect(groundLight(fresh)).toBeLessThan(0.5 * groundLight(swapped));
  swapped.bytes(0);
  await swapped.Sky.setTimeline(parseTimeline(cloudy));
  for (const t of [0, 1]) {
    expect(differences(swapped.bytes(t), fresh.bytes(t))).toBe(0);
  }
});

test("under a high sun a cloud's base is darker than its side, and shafts change the air beneath", async () => {
  const host = await openHost(
    oneAct(
      {
        key: { azimuth: 180, elevation: 55 },
        air: { wind: { speed: 0 } },
        clouds: { coverage: 0.35, churn: 0, shafts: steps([0, 4]) },
      },
      view(0, 22, 40),
    ),
    { stage: false },
  );
  const greys = [];
  const frame = host.linear(0);
  for (let y = 0; y < 60; y++) {
    for (let x = 0; x < 160; x++) {
      if (frame.at(x, y)[0] > 0.6 * frame.at(x, y)[2]) {
        greys.push(luminance(frame.at(x, y)));
      }
    }
  }
  greys.sort((a, b) => a - b);
  expect(greys[Math.floor(0.95 * greys.length)]).toBeGreaterThan(
    3 * greys[Math.floor(0.05 * greys.length)],
  );
  expect(meanGap(host.bytes(0), host.bytes(1))).toBeGreaterThan(1);
});

test("ten hours in, clouds move as smoothly as at the start, and the seed decides their shapes", async () => {
  const written = oneAct(
    { clouds: { coverage: 0.4 }, air: { wind: { speed: 20 } } },
    { duration: 36_001, ...view(0, 30) },
  );
  const host = await openHost(written, { stage: false });
  const gapsFrom = (start) =>
    [0, 1, 2, 3].map((i) => meanGap(host.bytes(start + i / 24), host.bytes(start + (i + 1) / 24)));
  for (const gaps of [gapsFrom(0), gapsFrom(36_000)]) {
    expect(Math.min(...gaps)).toBeGreaterThan(0.01);
    expect(Math.max(...gaps)).toBeLessThan(1.2 * Math.min(...gaps));
  }
  expect(
    meanGap(host.bytes(0), (await openHost({ ...written, seed: 1 }, { stage: false })).bytes(0)),
  ).toBeGreaterThan(5);
});
