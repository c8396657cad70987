import { expect, test } from "vitest";
import { cdp } from "vitest/browser";
import { timeline as film } from "../../acts/index.js";
import { oneAct, openStudio } from "../support/studio.js";

const ramp = (from, to, ease) => [
  { t: 0, value: from },
  { t: 100, value: to, ease },
];
const lasting = (act, rest) => oneAct(act, { duration: 100, ...rest });

const SKIES = {
  "an authored sky": lasting({
    key: { elevation: ramp(30, -20, "sine.inOut") },
    sky: { zenithColor: ramp("#204080", "#000010") },
  }),
  "a physical sky with a moving sun": lasting({
    key: { elevation: ramp(30, -20), azimuth: ramp(200, 300) },
  }),
  "clouds in a changing wind": lasting({
    look: "storm",
    clouds: { coverage: ramp(0.2, 0.9) },
    air: { wind: { speed: ramp(2, 20, "power2") } },
  }),
  emitters: lasting(
    {},
    {
      emitters: {
        embers: { preset: "embers", rate: ramp(100, 900) },
        smoke: { preset: "smoke" },
        snow: { preset: "snow" },
      },
    },
  ),
  "the almanac": lasting(
    { key: { source: "almanac" } },
    { place: { latitude: 48, longitude: 0 }, date: ramp("2026-01-03T12:00Z", "2026-01-03T14:00Z") },
  ),
  "the film": undefined,
};

/**
 * V8 puts a float in a box of this many bytes when it crosses a call that was not inlined. No
 * JavaScript can forbid that.
 */
const BOX = 12;
/** Twice the film's, since what is inlined varies from run to run. */
const MOST_BOXES_A_TICK = 300;

/** Two seconds of each part of the film. */
const SECONDS = [5, 25, 40, 55, 67, 85].flatMap((from) =>
  Array.from({ length: 48 }, (_, frame) => from + frame / 24),
);

function play(tick, first, count) {
  for (let i = first; i < first + count; i++) {
    tick(SECONDS[i]);
  }
}

/** Every allocation under `play`, as the function that made it and its size. */
async function allocationsOf(tick, first, count) {
  await cdp().send("HeapProfiler.startSampling", {
    samplingInterval: 1,
    includeObjectsCollectedByMajorGC: true,
    includeObjectsCollectedByMinorGC: true,
  });
  play(tick, first, count);
  const { profile } = await cdp().send("HeapProfiler.stopSampling");
  const makers = new Map();
  const walk = ({ id, callFrame: { functionName, url }, children }, isInside) => {
    if (isInside) {
      makers.set(id, `${functionName} in ${url}`);
    }
    for (const child of children) {
      walk(child, isInside || functionName === "play");
    }
  };
  walk(profile.head, false);
  return profile.samples
    .filter(({ nodeId }) => makers.has(nodeId))
    .map(({ nodeId, size }) => ({ maker: makers.get(nodeId), size }));
}

test("the profiler sees an array that is made once a tick", async () => {
  const allocations = await allocationsOf((t) => void (globalThis.kept = [t, t, t]), 0, 100);
  expect(allocations.filter(({ size }) => size > BOX).length).toBeGreaterThanOrEqual(100);
});

test.each(Object.keys(SKIES))(
  "%s: in steady play a tick makes no object, array, string or closure",
  async (name) => {
    const { Sky } = await openStudio(SKIES[name] ?? oneAct(), { stage: false });
    if (!SKIES[name]) {
      await Sky.setTimeline(film);
    }
    // Sampling begins after each leap, and is tried again until the compiler, which works on
    // another thread, has caught up.
    async function garbageOfATick() {
      for (let round = 0; round < 40; round++) {
        play(Sky.tick, 0, SECONDS.length);
      }
      const allocations = [];
      for (let first = 0; first < SECONDS.length; first += 48) {
        Sky.tick(SECONDS[first] - 1 / 24);
        allocations.push(...(await allocationsOf(Sky.tick, first, 48)));
      }
      const boxes = allocations.length / SECONDS.length;
      return {
        objects: allocations.filter(({ size }) => size !== BOX).slice(0, 10),
        tooManyBoxes: boxes > MOST_BOXES_A_TICK && boxes,
      };
    }
    await expect
      .poll(garbageOfATick, { timeout: 60_000 })
      .toEqual({ objects: [], tooManyBoxes: false });
  },
);
