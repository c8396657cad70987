// Sparks beside three.quarks, and what our own particles cost in CPU time, memory and fill.
import { createLens } from "sky-director/lens";
import { attachSky, openContext } from "../context.js";
import { asUsersRunIt, atMatchedWork } from "../labels.js";
import { seekSecond, timeBatches, timeFrames } from "../measure.js";
import { addQuarks, LONGEST_STEP_S } from "../peers/quarks.js";
import { DURATION_S, FPS } from "../timelines.js";

const LIFE_S = 5;
/** By this second, as many sparks die as are born. */
const STEADY_S = 2 * LIFE_S;
/** Births come in whole steps, so the number alive is a little off. */
const COUNT_TOLERANCE = 0.03;

/** Both sides throw these sparks: from one point in view, every way, under gravity. */
const sparks = (count) => ({
  rate: count / LIFE_S,
  life: LIFE_S,
  position: [0, 9, -35],
  size: 0.04,
  sizeSpread: 0,
  spread: 3,
  gravity: 0.4,
  drag: 0,
  wind: 0,
  glow: 1,
  opacity: 0,
  fadeIn: 0,
  fadeOut: 0,
  ground: "pass",
});

/** Eight puffs, each so wide that its disc holds the whole frame. */
const SMOKE = {
  look: "puff",
  bursts: [{ t: 0, count: 8 }],
  life: DURATION_S,
  position: [0, 44, -292],
  size: 540,
  sizeSpread: 0,
  wind: 0,
  opacity: 0.4,
  fadeIn: 0,
  ground: "pass",
};

const describeSparks = (count) => `${count.toLocaleString("en")} sparks`;

function checkCount(side, alive, count) {
  if (Math.abs(alive / count - 1) > COUNT_TOLERANCE) {
    throw new Error(`${side} has ${alive} particles alive, not ${count}.`);
  }
}

async function openOurs(bench, emitter, { only } = {}) {
  const context = openContext(bench);
  const Sky = await attachSky(context, { emitters: { emitter }, only });
  const draw = (t) => {
    Sky.tick(t);
    context.render();
  };
  return { ...context, Sky, draw };
}

async function timeOurSparks(bench, count, secondOf) {
  const ours = await openOurs(bench, sparks(count), { only: ["particles"] });
  checkCount("sky-director", ours.Sky.particles(STEADY_S).emitter, count);
  const frameMs = timeFrames(ours.renderer, (i) => ours.draw(secondOf(i)), { budgetMs: 2000 });
  await bench.keepPicture(`particles-${count}`, ours.renderer.domElement.toDataURL());
  ours.close();
  return frameMs;
}

/** three.quarks has no default effect, so its users' frame and the matched one are the same. */
async function compareFrames(bench, count) {
  const ours = await timeOurSparks(bench, count, (i) => STEADY_S + i / FPS);

  const context = openContext(bench);
  const quarks = addQuarks(context, sparks(count));
  quarks.replayOneLife(LONGEST_STEP_S);
  const peer = timeFrames(context.renderer, quarks.drawNextFrame, { budgetMs: 2000 });
  checkCount("three.quarks", quarks.countAlive(), count);
  await bench.keepPicture(`particles-${count}-quarks`, context.renderer.domElement.toDataURL());
  context.close();

  const work = asUsersRunIt(`a frame of ${describeSparks(count)} (also matched)`);
  await bench.report({ work, ours, peer, against: "three.quarks" });
}

async function compareSeeks(bench, count) {
  const ours = await timeOurSparks(bench, count, (i) => seekSecond(i, STEADY_S, DURATION_S));

  const context = openContext(bench);
  const quarks = addQuarks(context, sparks(count));
  for (const [label, stepS, against] of [
    [asUsersRunIt, LONGEST_STEP_S, "three.quarks, one life in its longest steps"],
    [atMatchedWork, 1 / FPS, "three.quarks, one life frame by frame"],
  ]) {
    const seek = () => {
      quarks.replayOneLife(stepS);
      quarks.drawNextFrame();
    };
    const peer = timeFrames(context.renderer, seek, { runs: 3, warmUps: 1 });
    checkCount("three.quarks", quarks.countAlive(), count);
    await bench.report({ work: label(`a seek, ${describeSparks(count)}`), ours, peer, against });
  }
  context.close();
}

async function measureTick(bench, count) {
  const { report, heapBytes } = bench;
  const bytesBefore = await heapBytes();
  const { Sky, draw, close } = await openOurs(bench, sparks(count));
  draw(STEADY_S);
  const steadySpanS = DURATION_S - STEADY_S;
  await report({
    work: `CPU time of tick, whole sky, ${describeSparks(count)}`,
    ours: timeBatches((i) => Sky.tick(STEADY_S + ((i / FPS) % steadySpanS))),
  });
  const bytesHeld = (await heapBytes()) - bytesBefore;
  await report({ work: "  JS heap and buffers held", ours: bytesHeld / 1e6, unit: "MB" });
  Sky.dispose();
  close();
}

async function measureFill(bench, work, emitter) {
  const ours = await openOurs(bench, emitter, { only: ["particles"] });
  const lens = createLens(ours);
  const time = (draw) => timeFrames(ours.renderer, (i) => draw(1 + i / FPS), { budgetMs: 1500 });
  await bench.report({ work: `${work}, no lens`, ours: time(ours.draw) });
  await bench.report({ work: `${work}, whole lens`, ours: time((t) => lens.tick(t)) });
  ours.close();
}

export default async function particlesSuite(bench) {
  const [few, many, most] = bench.quick ? [100, 1000, 10_000] : [10_000, 100_000, 1_000_000];
  for (const count of [few, many, most]) {
    await compareFrames(bench, count);
  }
  await compareSeeks(bench, many);
  for (const count of [few, most]) {
    await measureTick(bench, count);
  }
  await measureFill(bench, "smoke that fills the frame eight deep", SMOKE);
  await measureFill(bench, "the same frame with no smoke", {});
}
