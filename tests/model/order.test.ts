import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { createSkyModel, parseTimeline } from "sky-director/core";
import { secondsAt } from "../../src/time/rate.js";
import { LOOK_NAMES } from "../../src/timeline/looks.js";
import { keys, written } from "../support/timelines.js";

const between = (min, max) =>
  fc.integer({ min: 0, max: 1000 }).map((step) => min + ((max - min) * step) / 1000);
const color = fc.tuple(between(0, 2), between(0, 2), between(0, 2));
const some = (fields) => fc.record(fields, { requiredKeys: [] });
const ease = fc.constantFrom("none", "sine.inOut", "back.out", "elastic", "bounce.in", "steps(3)");
const keyed = (value, clock, time) =>
  fc
    .array(fc.record({ [clock]: time, value, ease }), { minLength: 1, maxLength: 4 })
    .map((list) => list.sort((a, b) => a[clock] - b[clock]));
const byFilm = (value) => fc.oneof(value, fc.constant("auto"), keyed(value, "t", between(0, 100)));
const channel = (value) =>
  fc.oneof(
    { weight: 4, arbitrary: byFilm(value) },
    { weight: 1, arbitrary: keyed(value, "day", between(0, 1)) },
  );

const act = some({
  blend: between(0, 20),
  look: fc.constantFrom(...LOOK_NAMES),
  key: some({
    source: fc.constantFrom("sun", "moon", "none", "almanac", "fireball"),
    azimuth: channel(between(-400, 400)),
    elevation: channel(between(-90, 90)),
    color: channel(color),
    intensity: channel(between(0, 9)),
  }),
  sky: some({
    physical: channel(between(0, 1)),
    zenithColor: channel(color),
    haze: channel(between(0, 3)),
    gas: channel(between(0, 3)),
    groundAlbedo: channel(color),
    dayFraction: byFilm(between(-2, 5)),
    moon: some({ phase: channel(between(0, 1)) }),
  }),
  air: some({
    sightline: channel(between(10, 9000)),
    wind: some({ speed: byFilm(between(0, 30)), azimuth: byFilm(between(0, 720)) }),
  }),
  clouds: some({ coverage: channel(between(0, 1)) }),
  lens: some({ heat: some({ speed: byFilm(between(0, 5)) }) }),
});

const timeline = fc.record({
  acts: fc
    .array(act, { minLength: 1, maxLength: 4 })
    .map((list) => list.map((groups, i) => ({ name: `act${i}`, start: 21.6 * i, ...groups }))),
  seed: fc.nat(),
  emitters: fc.record({ ash: fc.record({ rate: byFilm(between(0, 500)), life: between(0.1, 9) }) }),
  cell: fc.record({
    planet: some({
      begin: between(0, 1),
      end: between(0, 1),
      endAngle: between(-400, 400),
      opacity: channel(between(0, 1)),
    }),
  }),
  shots: fc.tuple(
    fc.record({ start: fc.constant(0), azimuth: byFilm(between(-400, 400)), shake: between(0, 2) }),
  ),
});

const ALMANAC = {
  place: { latitude: 47, longitude: 8 },
  date: [
    { t: 0, value: "2026-01-03T00:00Z" },
    { t: 100, value: "2026-01-04T00:00Z" },
  ],
};
const CALLS = [
  (Sky, t) => Sky.report(t),
  (Sky, t) => Sky.radiance(t, 100, 20),
  (Sky, t) => Sky.windTravel(t),
  (Sky, t) => Sky.shot(t),
  (Sky, t) => Sky.key(t),
  (Sky, t) => Sky.air(t),
  (Sky, t) => Sky.particles(t),
];
const visits = fc.array(fc.tuple(between(0, 1), fc.nat(CALLS.length - 1)), {
  minLength: 8,
  maxLength: 16,
});

test.each([23.976, 24, 25, 29.97, 60])(
  "state is equal in any order of calls, and JSON-safe, at %d fps",
  (fps) => {
    const check = ({ acts, ...rest }, asked) => {
      const open = (rate) =>
        createSkyModel(parseTimeline(written(acts, { ...rest, ...ALMANAC, fps: rate })));
      const forward = open(fps);
      const backward = open(fps);
      const otherRate = open(50);
      const calls = asked
        .map(([share, call]) => ({
          frame: Math.floor(share * (forward.timeline.frameCount - 1)),
          call: CALLS[call],
        }))
        .map((each) => ({ ...each, t: secondsAt(each.frame, forward.timeline.fps) }));
      const answers = calls.map(({ t, call }) => call(forward, t));
      const backwardAnswers = calls.toReversed().map(({ t, call }) => call(backward, t));
      expect(backwardAnswers.toReversed()).toEqual(answers);
      expect(calls.at(-1).call(open(fps), calls.at(-1).t)).toEqual(answers.at(-1));
      expect(JSON.stringify(answers)).not.toContain("null");
      const { t, frame } = calls[0];
      expect(forward.report(t)).toEqual({
        ...otherRate.report(t),
        frame,
        timecode: expect.any(String),
      });
    };
    fc.assert(fc.property(timeline, visits, check), { seed: Math.round(fps * 1000), numRuns: 25 });
  },
);

// All models in a process share their LUTs, so the test above cannot see a LUT that depends on what
// was asked first. Here each order has its own copy of the modules.
test("the sky's LUTs are the same whichever order fills them", async () => {
  const sunset = written([
    { name: "only", start: 0, key: { elevation: keys([0, 40], [100, -15]) } },
  ]);
  async function answersAt(times) {
    vi.resetModules();
    const core = await import("sky-director/core");
    const Sky = core.createSkyModel(core.parseTimeline(sunset));
    return times.map((t) => [Sky.report(t), Sky.radiance(t, 235, 1)]);
  }
  const times = [0, 30, 60, 72, 80, 100];
  const forward = await answersAt(times);
  const backward = await answersAt(times.toReversed());
  expect(backward.toReversed()).toEqual(forward);
});

test("changing an answer changes no later one", () => {
  const Sky = createSkyModel(
    parseTimeline(written(undefined, { cell: { a: { scroll: [1, 1] } } })),
  );
  const before = structuredClone(Sky.report(3));
  function overwrite(node) {
    for (const [name, child] of Object.entries(node)) {
      if (typeof child === "object") {
        overwrite(child);
      } else {
        node[name] = -1;
      }
    }
  }
  overwrite(Sky.report(3));
  expect(Sky.report(3)).toEqual(before);
});
