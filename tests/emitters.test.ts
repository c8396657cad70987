import fc from "fast-check";
import { gsap } from "gsap/gsap-core.js";
import { expect, test } from "vitest";
import { createSkyModel, parseTimeline } from "sky-director/core";
import { Lightning } from "../src/model/lightning.js";
import { BirthTable } from "../src/rig/emitters/birth-table.js";
import { PRESET_NAMES } from "../src/timeline/emitter-schema.js";
import { PRESETS } from "../src/timeline/presets.js";

const BUCKET_S = 0.25;
const written = (emitters, rest = {}) => ({
  version: 1,
  fps: 24,
  duration: 100,
  acts: [{ name: "only", start: 0 }],
  emitters,
  ...rest,
});
const modelOf = (emitters, rest) => createSkyModel(parseTimeline(written(emitters, rest)));
const keys = (...pairs) => pairs.map(([t, value, ease]) => ({ t, value, ...(ease && { ease }) }));

test("a steady rate keeps rate times life alive, from an empty start", () => {
  const { particles, report } = modelOf({
    a: { rate: 400, life: 3 },
    early: { rate: 400, life: 3, preroll: true },
  });
  expect([0, 1, 3, 77.25].map((t) => particles(t).a)).toEqual([0, 400, 1200, 1200]);
  expect(particles(0).early).toBe(1200);
  expect(report(50).particles).toEqual({ a: 1200, early: 1200 });
});

test.for([
  "none",
  "sine.inOut",
  "expo.in",
  "circ.out",
  "bounce.out",
  "elastic.out",
  "back.in",
  "steps(7)",
])("each bucket's births are the integral of a %s rate to within one", (ease) => {
  const { particles } = modelOf({
    a: { rate: keys([0.1, 0], [3.3, 20_000, ease], [3.3, 0]), life: 10 },
  });
  const curve = gsap.parseEase(ease);
  const rateAt = (t) => (t < 0.1 || t >= 3.3 ? 0 : Math.max(0, 20_000 * curve((t - 0.1) / 3.2)));
  for (let from = 0; from < 4; from += BUCKET_S) {
    let due = 0;
    for (let i = 0; i < 100_000; i++) {
      due += (rateAt(from + ((i + 0.5) * BUCKET_S) / 100_000) * BUCKET_S) / 100_000;
    }
    // The tenth is for the sum above, which misplaces a jump by half a step.
    expect(Math.abs(particles(from + BUCKET_S).a - particles(from).a - due)).toBeLessThan(1.1);
  }
});

test.for([23.976, 24, 25, 60])(
  "a 30 ms burst between two frames gives all its particles at %s fps",
  (fps) => {
    const { particles } = modelOf(
      { a: { rate: keys([1.005, 0], [1.005, 100_000], [1.035, 100_000], [1.035, 0]) } },
      { fps },
    );
    expect(particles(1).a).toBe(0);
    expect(Math.abs(particles(1.05).a - 3000)).toBeLessThanOrEqual(1);
  },
);

test("a timed burst owns its start and not its end, and silences a preset's rate", () => {
  const { particles, rates } = modelOf(
    {
      a: {
        preset: "embers",
        life: 2,
        bursts: [
          { t: "BANG", count: 500 },
          { t: 0, count: 7 },
          { t: 5, count: 1 },
        ],
      },
    },
    { cues: { BANG: 5 } },
  );
  expect([0, 1.99, 2, 4.999, 5, 6.999, 7].map((t) => particles(t).a)).toEqual([
    7, 7, 0, 0, 501, 501, 0,
  ]);
  expect(rates(5).a).toBe(0);
});

test("half a particle a second still emits, at an even pace", () => {
  for (let seed = 0; seed < 20; seed++) {
    const { particles } = modelOf({ a: { rate: 0.5, life: 16 } }, { seed });
    for (const t of [20, 55, 99]) {
      expect(Math.abs(particles(t).a - 8)).toBeLessThanOrEqual(2);
    }
  }
});

test("the count for a range of lives is that of their mean", () => {
  expect(
    Math.abs(modelOf({ a: { rate: 1000, life: [2, 6] } }).particles(40).a - 4000),
  ).toBeLessThanOrEqual(1);
});

const someEmitter = fc.record({
  life: fc.double({ min: 0.05, max: 40, noNaN: true }),
  rate: fc
    .uniqueArray(fc.integer({ min: 0, max: 10_000 }), { minLength: 1, maxLength: 8 })
    .chain((times) =>
      fc.tuple(
        ...times
          .toSorted((a, b) => a - b)
          .map((t) =>
            fc.record({
              t: fc.constant(t / 100),
              value: fc.nat(300),
              ease: fc.constantFrom("none", "sine.inOut", "power2.in"),
            }),
          ),
      ),
    ),
  bursts: fc.array(
    fc.record({ t: fc.integer({ min: 0, max: 400 }).map((t) => t / 4), count: fc.nat(50) }),
    { maxLength: 3 },
  ),
});

test("counts do not depend on the order of asking, and the GPU's table holds as many", () => {
  fc.assert(
    fc.property(
      someEmitter,
      fc.array(fc.integer({ min: 0, max: 2400 }), { minLength: 1, maxLength: 6 }),
      (a, frames) => {
        const { particles, evaluator } = modelOf({ a });
        const table = new BirthTable(evaluator.population.births[0], evaluator.travel);
        for (const t of frames.map((frame) => frame / 24)) {
          expect(particles(t)).toEqual(modelOf({ a }).particles(t));
          table.cover(t);
          // Births are evenly spaced within a slice, which can misplace a few at each end of a
          // life.
          expect(
            Math.abs(table.bornBy(t) - table.bornBy(t - a.life) - particles(t).a),
          ).toBeLessThanOrEqual(6);
        }
      },
    ),
    { seed: 4, numRuns: 200 },
  );
});

test("a preset is data that a timeline could have written, and any of it can be overridden", () => {
  for (const name of PRESET_NAMES) {
    expect(modelOf({ a: PRESETS[name] }).particles(30)).toEqual(
      modelOf({ a: { preset: name } }).particles(30),
    );
  }
  const [emitter] = parseTimeline(
    written({ a: { preset: "smoke", size: 2, rate: "auto", overLife: { opacity: [1, 0] } } }),
  ).emitters;
  expect([
    emitter.size.at(0),
    emitter.rate.at(0),
    emitter.overLife.opacity,
    emitter.overLife.size,
  ]).toEqual([2, PRESETS.smoke.rate, [1, 0], PRESETS.smoke.overLife.size]);
});

test("too many particles are refused, with the emitter and the second", () => {
  const emitters = {
    drizzle: { rate: 100_000, life: 10 },
    flood: { rate: keys([40, 0], [40, 1_000_000]), life: 5 },
  };
  expect(() => modelOf(emitters)).toThrow(
    /emitters\.flood: At second 43 the film passes the limit of 4,000,000 particles.*"flood"/,
  );
  expect(() => modelOf({ pop: { life: 0.01, bursts: [{ t: 7.123, count: 5_000_000 }] } })).toThrow(
    /At second 7\.12 /,
  );
  expect(
    modelOf({
      a: { rate: keys([1, 0], [1, 3e6], [2, 3e6], [2, 0]), life: 9 },
      b: { rate: keys([50, 0], [51, 3e5]), life: 9 },
    }).particles(5).a,
  ).toBe(3e6);
});

test.for([
  [{ preset: "snwo" }, /a\.preset: .*Did you mean "snow"/],
  [{ turbulance: 1 }, /Did you mean "turbulence"/],
  [{ rate: -1 }, /a\.rate: -1 is too low/],
  [{ life: 0 }, /a\.life: 0 is too low/],
  [{ life: [5, 2] }, /Write \[2, 5\]/],
  [{ bursts: [{ t: "BOOM", count: 1 }] }, /bursts\[0\]\.t: Unknown cue/],
  [{ front: { speed: 3 } }, /has no front/],
  [{ shape: "box", points: [[0, 0, 0]] }, /Write only one/],
  [{ overLife: { color: ["#fff", "red"] } }, /overLife\.color\[1\]: "red" is not a colour/],
])("a faulty emitter is named: %j", ([a, message]) => {
  expect(() => modelOf({ a })).toThrow(message);
});

test("lightning strikes as often as it is asked to, and the same from any side", () => {
  const { evaluator } = modelOf(
    {},
    {
      acts: [
        {
          name: "storm",
          start: 0,
          clouds: { lightning: keys([20, 0], [20, 0.5], [60, 0.5], [60, 0]) },
        },
      ],
    },
  );
  const lightning = new Lightning(evaluator);
  const seenAt = (frame) => {
    lightning.set(frame / 24);
    return lightning.brightness > 0
      ? [frame, lightning.seed, lightning.brightness, ...lightning.foot]
      : undefined;
  };
  const frames = Array.from({ length: 2400 }, (_, i) => i);
  const played = frames.map(seenAt).filter(Boolean);
  expect(new Set(played.map(([, bits]) => bits)).size).toBe(20);
  expect(played.every(([frame]) => frame >= 20 * 24 && frame < 60.5 * 24)).toBe(true);
  expect(frames.toReversed().map(seenAt).filter(Boolean).toReversed()).toEqual(played);
});
