import { expect, test, vi } from "vitest";
import { keys, modelOf } from "../support/timelines.js";

const built = vi.hoisted(() => ({ luts: 0 }));
vi.mock("../../src/model/atmosphere/luts.js", async (original) => {
  const real = await original();
  class MediumLuts extends real.MediumLuts {
    number = built.luts++;
  }
  return { ...real, MediumLuts };
});

const ATMOSPHERE_CHANNELS = [
  "gas",
  "ozone",
  "haze",
  "hazeColor",
  "hazeForward",
  "hazeExponent",
  "hazeDispersion",
  "groundAlbedo",
];
const oneAct = (sky, elevation = 35) => [{ name: "only", start: 0, key: { elevation }, sky }];
const FILMS = {
  gas: oneAct({ gas: keys([0, 1], [20, 4]) }),
  "gas, down to none at twilight": oneAct({ gas: keys([0, 1], [20, 0, "sine.inOut"]) }, -4),
  "gas baked into a key a frame": oneAct({
    gas: Array.from({ length: 480 }, (_, frame) => ({
      t: frame / 24,
      value: 2 + Math.sin(frame / 50),
    })),
  }),
  "the ground": oneAct({ groundAlbedo: keys([0, [0.1, 0.1, 0.1]], [20, [0.9, 0.9, 0.9]]) }),
  "the colour of thick haze": oneAct(
    { haze: 1, hazeColor: keys([0, [0.92, 0.92, 0.92]], [20, [0.9, 0.6, 0.3]]) },
    2,
  ),
  "a blend of two looks": [
    { name: "noon", start: 0, look: "clear-noon" },
    { name: "mars", start: 0.5, look: "mars", blend: 19 },
  ],
};

test.each(Object.keys(FILMS))(
  "%s: playing builds a LUT for no more than one frame in five",
  (name) => {
    const Sky = modelOf(FILMS[name]);
    const before = built.luts;
    for (let frame = 0; frame < 480; frame++) {
      Sky.report(frame / 24);
    }
    expect(built.luts - before).toBeGreaterThan(0);
    expect(built.luts - before).toBeLessThan(480 / 5);
  },
);

// LUTs are interpolated across a step that costs 1.3% at its middle, in the ambient of a thickening
// gas.
test.each(Object.keys(FILMS))(
  "%s: the sky is within two percent of one whose atmosphere stands still",
  (name) => {
    const Sky = modelOf(FILMS[name]);
    for (const t of [1.3, 5, 8.9, 14.2, 18.1]) {
      const { azimuth, elevation } = Sky.key(t);
      const still = modelOf([
        {
          name: "still",
          start: 0,
          key: { azimuth, elevation },
          sky: Object.fromEntries(
            ATMOSPHERE_CHANNELS.map((channel) => [channel, Sky.channel(`sky.${channel}`, t)]),
          ),
        },
      ]);
      const wanted = still.radiance(0, 100, 20);
      Sky.radiance(t, 100, 20).forEach((part, c) =>
        expect(Math.abs(part / wanted[c] - 1), `second ${t}`).toBeLessThan(0.02),
      );
    }
  },
);

test("before a cut and after the last key, the sky is exactly that of a constant atmosphere", () => {
  const Sky = modelOf(oneAct({ gas: keys([5, 1], [5, 3], [10, 2]) }));
  for (const [t, gas] of [
    [4.99, 1],
    [5, 3],
    [10, 2],
    [60, 2],
  ]) {
    expect(Sky.report(t)).toEqual(modelOf(oneAct({ gas })).report(t));
  }
});
