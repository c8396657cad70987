import { expect, test } from "vitest";
import { cdp } from "vitest/browser";
import { parseTimeline } from "sky-director";
import { timeline as film } from "../../acts/index.js";
import { oneAct, openHost } from "../support/host.js";

const ramp = (from, to, ease) => [
  { t: 0, value: from },
  { t: 100, value: to, ease },
];
const lasting = (act, rest) => oneAct(act, { duration: 100, ...rest });

const TIMELINES = {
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
};

/**
 * V8 puts a float in a box of this many bytes when it crosses a call that was not inlined. No
 * JavaScript can forbid that.
 */
const BOX_BYTES = 12;

/** Two seconds of each part of the film. */
const STRETCHES = [5, 25, 40, 55, 67, 85].map((from) =>
  Array.from({ length: 48 }, (_, frame) => from + frame / 24),
);
const WARM_UP_PLAYS = 40;
const MEASURED_PLAYS = 4;

function play(tick, seconds) {
  for (let i = 0; i < seconds.length; i++) {
    tick(seconds[i]);
  }
}

/**
 * What is allocated under `play`, except boxed floats: the function that made each, and its size.
 */
async function allocationsOf(tick, seconds) {
  await cdp().send("HeapProfiler.startSampling", {
    samplingInterval: 1,
    includeObjectsCollectedByMajorGC: true,
    includeObjectsCollectedByMinorGC: true,
  });
  play(tick, seconds);
  const { profile } = await cdp().send("HeapProfiler.stopSampling");
  const makers = new Map();
  const walk = ({ id, callFrame: { functionName, url }, children }, isUnderPlay) => {
    // A small tick is inlined into `play`, so what `play` itself makes counts too.
    const isInside = isUnderPlay || functionName === "play";
    if (isInside) {
      makers.set(id, `${functionName} in ${url}`);
    }
    for (const child of children) {
      walk(child, isInside);
    }
  };
  walk(profile.head, false);
  return profile.samples
    .filter(({ nodeId, size }) => makers.has(nodeId) && size !== BOX_BYTES)
    .map(({ nodeId, size }) => ({ maker: makers.get(nodeId), size }));
}

/**
 * What `tick` allocates in steady play. The profiler also charges V8's compiled code to whichever
 * function is running when it arrives. That happens once, whereas a tick's own objects are made
 * each time that the same seconds are played, so only sizes that every play allocates are listed.
 */
async function objectsMadeBy(tick) {
  for (let i = 0; i < WARM_UP_PLAYS; i++) {
    STRETCHES.forEach((seconds) => play(tick, seconds));
  }
  const objects = new Set();
  for (const seconds of STRETCHES) {
    const plays = [];
    for (let i = 0; i < MEASURED_PLAYS; i++) {
      // A seek may allocate, so it is made before the profiler starts.
      tick(seconds[0] - 1 / 24);
      plays.push(await allocationsOf(tick, seconds));
    }
    for (const { maker, size } of plays[0]) {
      if (plays.every((allocations) => allocations.some((other) => other.size === size))) {
        objects.add(`${size} bytes by ${maker}`);
      }
    }
  }
  return [...objects];
}

test.each([
  ["an array in every tick", (t) => (globalThis.kept = [t, t, t])],
  ["an object in one tick of them all", (t) => (globalThis.kept = t === 56 ? { t } : null)],
])("the measurement notices %s", async (_, tick) => {
  expect(await objectsMadeBy(tick)).not.toEqual([]);
});

test.each([
  ...Object.entries(TIMELINES).map(([name, written]) => [name, parseTimeline(written)]),
  ["the film", film],
])("%s: in steady play a tick makes no object, array, string or closure", async (_, timeline) => {
  const { Sky } = await openHost(oneAct(), { stage: false });
  await Sky.setTimeline(timeline);
  expect(await objectsMadeBy(Sky.tick)).toEqual([]);
});
