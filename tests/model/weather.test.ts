import { expect, test } from "vitest";
import { Lightning } from "../../src/model/lightning.js";
import { createSkyModel, parseTimeline } from "../../src/core.js";
import { written } from "../support/timelines.js";

const modelOf = (acts, rest) => createSkyModel(parseTimeline(written(acts, rest)));
const WIND = { wind: { speed: 10, azimuth: 270 } };

test("a change of the clouds' scale moves them after ten hours as it does at second 2", () => {
  const driftOver = (start) => {
    const acts = [
      { name: "a", start: 0, air: WIND },
      { name: "b", start, blend: 4, clouds: { scale: 0.5 } },
    ];
    const { cloudX } = modelOf(acts, { duration: start + 10 }).evaluator.travel;
    return [1, 2, 4, 6].map((s) => cloudX.at(start + s) - cloudX.at(start));
  };
  const early = driftOver(2);
  expect(early[0]).toBeGreaterThan(10);
  expect(driftOver(36_000)).toEqual(early.map((metres) => expect.closeTo(metres, 4)));
});

test("after a cut to another scale, the clouds stand as if they had always had it", () => {
  const later = { name: "b", start: 4, clouds: { scale: 0.5 } };
  const [cut, always] = [2, 0.5].map((scale) =>
    modelOf([
      { name: "a", start: 0, air: WIND, clouds: { scale } },
      later,
    ]).evaluator.travel.cloudX.at(6),
  );
  expect(cut).toBeCloseTo(always, 6);
});

test.each([10, 45, 90])("a cued strike is in a view of %i degrees, whatever the seed", (fov) => {
  const lightning = [1, 1, 1.05, 1.05].map((t, i) => ({ t, value: [0, 20, 20, 0][i] }));
  for (let seed = 0; seed < 100; seed++) {
    const shots = [{ start: 0, position: [0, 2, 0], azimuth: 0, fov }];
    const model = modelOf([{ name: "a", start: 0, look: "storm", clouds: { lightning } }], {
      seed,
      shots,
    });
    const strike = new Lightning(model.evaluator);
    strike.set(1.06);
    const [x, , z] = strike.foot;
    expect(strike.brightness).toBeGreaterThan(0.3);
    expect(Math.abs((Math.atan2(x, -z) * 180) / Math.PI)).toBeLessThan(fov / 2);
  }
});

test("the ground keeps enough light to read from dusk into a moonless night", () => {
  const elevation = [
    { t: 0, value: -6 },
    { t: 10, value: -26 },
  ];
  const model = modelOf([{ name: "a", start: 0, key: { elevation } }]);
  for (let t = 0; t <= 10; t += 0.25) {
    const { color, intensity } = model.report(t).ambient;
    expect(color[1] * intensity).toBeGreaterThan(0.15);
    expect(color[1] * intensity).toBeLessThan(0.32);
  }
});

test("a night with no atmosphere has no fill", () => {
  const model = modelOf([{ name: "a", start: 0, look: "space", key: { elevation: -30 } }]);
  expect(model.report(0).ambient.intensity).toBeLessThan(1e-3);
});
