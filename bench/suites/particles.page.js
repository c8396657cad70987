import { AdditiveBlending, DataTexture, LinearFilter, MeshBasicMaterial } from "three";
import {
  ApplyForce,
  BatchedRenderer,
  ConstantValue,
  ParticleSystem,
  RenderMode,
  SphereEmitter,
  Vector3,
} from "three.quarks";
import { createLens } from "sky-director/lens";
import { finish, leap, timeBatches, timeFrames } from "../measure.js";
import { attachSky, openStudio } from "../studio.js";

// Both sides throw the same sparks: from one point in view, every way, under gravity.
const LIFE_S = 5;
const SIZE_M = 0.04;
const SPEED = 3;
const GRAVITY = 0.4;
const PLACE = [0, 9, -35];
const STEP_S = 1 / 24;
const against = "three.quarks";

const sparks = (count) => ({
  rate: count / LIFE_S,
  life: LIFE_S,
  position: PLACE,
  size: SIZE_M,
  sizeSpread: 0,
  spread: SPEED,
  gravity: GRAVITY,
  drag: 0,
  wind: 0,
  glow: 1,
  opacity: 0,
  ground: "pass",
});

function roundSprite() {
  const alphaAt = (i) => 255 * Math.max(0, 1 - Math.hypot((i % 16) - 7.5, (i >> 4) - 7.5) / 8);
  const texels = Uint8Array.from({ length: 1024 }, (_, i) => (i % 4 === 3 ? alphaAt(i >> 2) : 255));
  return Object.assign(new DataTexture(texels, 16, 16), {
    magFilter: LinearFilter,
    minFilter: LinearFilter,
    needsUpdate: true,
  });
}

function openQuarks(size, count) {
  const studio = openStudio(size);
  const system = new ParticleSystem({
    duration: 1000,
    worldSpace: true,
    startLife: new ConstantValue(LIFE_S),
    startSpeed: new ConstantValue(SPEED),
    startSize: new ConstantValue(SIZE_M),
    emissionOverTime: new ConstantValue(count / LIFE_S),
    shape: new SphereEmitter({ radius: 0.01 }),
    behaviors: [new ApplyForce(new Vector3(0, -1, 0), new ConstantValue(GRAVITY))],
    material: new MeshBasicMaterial({
      map: roundSprite(),
      transparent: true,
      depthWrite: false,
      blending: AdditiveBlending,
    }),
    renderMode: RenderMode.BillBoard,
  });
  const batch = new BatchedRenderer();
  system.emitter.position.fromArray(PLACE);
  studio.scene.add(batch, system.emitter).updateMatrixWorld();
  batch.addSystem(system);
  /** Steps the simulation alone, without filling the buffers that a frame needs. */
  const replay = (seconds, step) => {
    for (let i = 0; i < Math.round(seconds / step); i++) {
      system.update(step);
    }
  };
  const draw = () => (batch.update(STEP_S), studio.renderer.render(studio.scene, studio.camera));
  return { ...studio, system, replay, draw };
}

async function openOurs(size, emitter, options = { only: ["particles"] }) {
  const studio = openStudio(size);
  const Sky = await attachSky(studio, { emitters: { emitter }, ...options });
  return {
    ...studio,
    Sky,
    draw: (t) => (Sky.tick(t), studio.renderer.render(studio.scene, studio.camera)),
  };
}

function checkCount(name, alive, count) {
  if (Math.abs(alive / count - 1) > 0.03) {
    throw new Error(`${name} has ${alive} particles alive, not ${count}.`);
  }
}

async function wholeFrame({ report, ...size }, count) {
  const ours = await openOurs(size, sparks(count));
  checkCount("sky-director", ours.Sky.particles(10).emitter, count);
  const played = timeFrames(ours.renderer, (i) => ours.draw(10 + i * STEP_S));
  ours.close();
  const quarks = openQuarks(size, count);
  quarks.replay(LIFE_S, 0.1);
  const peer = timeFrames(quarks.renderer, quarks.draw);
  checkCount(against, quarks.system.particleNum, count);
  quarks.close();
  await report({
    work: `whole frame, ${count.toLocaleString("en")} sparks`,
    ours: played,
    peer,
    against,
  });
}

async function seek({ report, ...size }, count, second) {
  const ours = await openOurs(size, sparks(count));
  const played = timeFrames(ours.renderer, (i) => ours.draw(second + i * STEP_S));
  // Each frame leaps more than a lifetime from the last, so nothing of that one is of use.
  const sought = timeFrames(ours.renderer, (i) => ours.draw(i % 2 ? second : leap(i, 20, 60)));
  ours.close();
  const quarks = openQuarks(size, count);
  quarks.draw();
  finish(quarks.renderer);
  const start = performance.now();
  quarks.replay(second, STEP_S);
  quarks.draw();
  finish(quarks.renderer);
  await report({
    work: `seek to second ${second}, ${count.toLocaleString("en")} sparks`,
    ours: sought,
    peer: performance.now() - start,
    against: `${against} replaying`,
  });
  await report({ work: "  as a multiple of a played frame", ours: sought / played, unit: "x" });
  quarks.close();
}

async function tickCost({ report, heapBytes, ...size }, count) {
  const before = await heapBytes(true);
  const { Sky, draw, close } = await openOurs(size, sparks(count), {});
  draw(10);
  await report({
    work: `CPU time of tick, whole sky, ${count.toLocaleString("en")} sparks`,
    ours: timeBatches((i) => Sky.tick(10 + (i % 1900) * STEP_S)),
  });
  await report({
    work: "  JS heap and buffers held",
    ours: ((await heapBytes(true)) - before) / 1e6,
    unit: "MB",
  });
  const held = await heapBytes(true);
  for (let i = 0; i < 500; i++) {
    Sky.tick(10 + i * STEP_S);
  }
  await report({
    work: "  garbage from one tick",
    ours: ((await heapBytes(false)) - held) / 500,
    unit: "B",
  });
  Sky.dispose();
  close();
}

async function smoke({ report, ...size }) {
  // Eight puffs, each so wide that its disc holds the whole frame.
  const wall = {
    look: "puff",
    bursts: [{ t: 0, count: 8 }],
    life: 92,
    position: [0, 44, -292],
    size: 540,
    sizeSpread: 0,
    wind: 0,
    opacity: 0.4,
    fadeIn: 0,
    ground: "pass",
  };
  for (const [work, emitter] of Object.entries({
    "smoke that fills the frame eight deep": wall,
    "  the same frame with no smoke": {},
  })) {
    const ours = await openOurs(size, emitter);
    const lens = createLens(ours);
    await report({
      work: `${work}, no lens`,
      ours: timeFrames(ours.renderer, (i) => ours.draw(1 + i * STEP_S)),
    });
    await report({
      work: `${work}, whole lens`,
      ours: timeFrames(ours.renderer, (i) => lens.tick(1 + i * STEP_S)),
    });
    ours.close();
  }
}

export default async function particles(bench) {
  const [few, many, most] = bench.quick ? [100, 1000, 10_000] : [10_000, 100_000, 1_000_000];
  for (const count of [many, most]) {
    await wholeFrame(bench, count);
  }
  await seek(bench, many, 85);
  for (const count of [few, many, most]) {
    await tickCost(bench, count);
  }
  await smoke(bench);
}
