import { EffectComposer, EffectPass, RenderPass } from "postprocessing";
import {
  BoxGeometry,
  DataTexture,
  DataUtils,
  FloatType,
  HalfFloatType,
  LinearFilter,
  Mesh,
  MeshBasicMaterial,
  RGBAFormat,
  SRGBColorSpace,
  WebGLRenderTarget,
} from "three";
import { expect, onTestFinished, test } from "vitest";
import { createDirector, parseTimeline } from "sky-director";
import { createEffects, createLens } from "sky-director/lens";
import { differences, oneAct, openHost, view } from "../support/host.js";

const WIDTH = 160;
const HEIGHT = 90;
const PLAIN = { toneMapping: "none", bloom: { intensity: 0 } };
const ramp = (from, to) => [
  { t: 0, value: from },
  { t: 10, value: to },
];

async function openLens(written, options = {}) {
  const host = await openHost(written, { quality: "draft", stage: false, ...options });
  const lens = createLens(host);
  onTestFinished(() => lens.dispose());
  const director = createDirector({ ...host, lens, shots: true });
  const frame = (t) => {
    director.draw(t);
    return host.readCanvas();
  };
  /** Develops a picture whose light is `lightAt(x, y)`. */
  const develop = (t, lightAt, target = null) => {
    const data = new Float32Array(WIDTH * HEIGHT * 4).fill(1);
    for (let i = 0; i < WIDTH * HEIGHT; i++) {
      const light = lightAt(i % WIDTH, Math.floor(i / WIDTH));
      data.set(Array.isArray(light) ? light : [light, light, light], 4 * i);
    }
    const halves = Uint16Array.from(data, (light) => DataUtils.toHalfFloat(light));
    lens.develop(
      t,
      Object.assign(new DataTexture(halves, WIDTH, HEIGHT, RGBAFormat, HalfFloatType), {
        minFilter: LinearFilter,
        magFilter: LinearFilter,
        needsUpdate: true,
      }),
      target,
    );
    return host.readCanvas();
  };
  return { ...host, lens, frame, develop };
}

const pixel = (data, x, y) => [0, 1, 2].map((c) => data[(y * WIDTH + x) * 4 + c]);
const mean = (data, c = 1) =>
  data.reduce((sum, value, i) => sum + (i % 4 === c ? value : 0), 0) / (data.length / 4);
const encoded = (light) => 255 * (1.055 * light ** (1 / 2.4) - 0.055);
const cubeUrl = (text) => URL.createObjectURL(new Blob([text]));
const INVERTING_CUBE = "LUT_3D_SIZE 2\n1 1 1\n0 1 1\n1 0 1\n0 0 1\n1 1 0\n0 1 0\n1 0 0\n0 0 0\n";

function addBox(scene, z, size = 1) {
  const box = new Mesh(
    new BoxGeometry(size, size, 0.01),
    new MeshBasicMaterial({ color: 0, fog: false }),
  );
  box.position.set(0, 1.7, z);
  scene.background = box.material.color.clone().setRGB(0.5, 0.5, 0.5);
  scene.add(box);
  return box;
}

test("a stop doubles the light, and the dither keeps the mean between two steps", async () => {
  const { develop } = await openLens(oneAct({ lens: { ...PLAIN, exposure: ramp(0, 1) } }));
  expect(mean(develop(0, () => 0.18))).toBeCloseTo(encoded(0.18), 1);
  expect(mean(develop(10, () => 0.18))).toBeCloseTo(encoded(0.36), 1);
  expect(mean(develop(0, () => 0))).toBe(0);
});

test("every kind of target gets the display's values", async () => {
  const { develop, renderer } = await openLens(oneAct({ lens: PLAIN }));
  for (const [options, Kind, scale] of [
    [{}, Uint8Array, 1],
    [{ colorSpace: SRGBColorSpace }, Uint8Array, 1],
    [{ type: FloatType }, Float32Array, 255],
  ]) {
    const target = new WebGLRenderTarget(WIDTH, HEIGHT, options);
    const data = new Kind(WIDTH * HEIGHT * 4);
    develop(0, () => 0.18, target);
    renderer.readRenderTargetPixels(target, 0, 0, WIDTH, HEIGHT, data);
    expect(Math.abs(mean(data) * scale - encoded(0.18))).toBeLessThan(0.5);
  }
});

test("a full whiteout is white, whatever the grade and the host's exposure", async () => {
  const { develop, renderer } = await openLens(
    oneAct({ lens: { whiteout: 1, exposure: -4, vignette: 1, tint: "#ffc080" } }),
  );
  renderer.toneMappingExposure = 1e-5;
  expect(Math.min(...develop(0, () => 0))).toBeGreaterThanOrEqual(254);
});

test("the grade's channels do what they say", async () => {
  const expectMidGrey = ([red, green, blue]) => {
    expect([green, blue]).toEqual([red, red]);
    // Black and white have equal channels too.
    expect(red).toBeGreaterThan(60);
    expect(red).toBeLessThan(200);
  };
  const grey = await openLens(oneAct({ lens: { saturation: 0 } }));
  const desaturated = grey.develop(0, () => [0.5, 0.1, 0.02]);
  expectMidGrey(pixel(desaturated, 9, 9));
  const balanced = await openLens(oneAct({ lens: { ...PLAIN, whiteBalance: [1, 0.5, 0.25] } }));
  const neutral = balanced.develop(0, () => [0.4, 0.2, 0.1]);
  expectMidGrey(pixel(neutral, 9, 9));
  const steep = await openLens(oneAct({ lens: { ...PLAIN, contrast: 2 } }));
  expect(mean(steep.develop(0, () => 0.36))).toBeCloseTo(encoded(0.72), 0);
});

test("bloom spills round a bright spot, and a NaN stays where it is", async () => {
  const { develop } = await openLens(oneAct());
  const lit = develop(0, (x, y) => (Math.hypot(x - 80, y - 45) < 3 ? 100 : 0));
  expect(pixel(lit, 90, 45)[1]).toBeGreaterThan(20);
  expect(pixel(lit, 90, 45)[1]).toBeGreaterThan(pixel(lit, 110, 45)[1]);
  expect(Math.abs(pixel(lit, 90, 45)[1] - pixel(lit, 70, 45)[1])).toBeLessThan(12);
  const withNaN = develop(0, (x, y) => (x === 80 && y === 45 ? NaN : 0.18));
  expect(pixel(withNaN, 86, 45)[1]).toBeGreaterThan(100);
});

test("shimmer has the timeline's name, and moves as finely ten hours in", async () => {
  const { lens, develop } = await openLens(
    oneAct({ lens: { heat: { name: "road_heat", strength: 6 } } }, { duration: 40_000 }),
  );
  const stripes = (x) => 0.3 + 0.25 * Math.sin(x);
  const change = (t) => differences(develop(t, stripes), develop(t + 0.001, stripes));
  expect(change(36_000) / change(1)).toBeGreaterThan(0.7);
  expect(change(36_000) / change(1)).toBeLessThan(1.4);
  expect(lens.effects.find(({ name }) => name === "road_heat").phase).toBeCloseTo(1.001, 9);
});

test("a frame is the same after a seek either way, and no act compiles a shader", async () => {
  const lens = {
    toneMapping: "aces",
    heat: { strength: 2 },
    grain: 0.5,
    vignette: 0.5,
    whiteout: 0.1,
    focus: { aperture: 50, distance: 2 },
    lut: { file: cubeUrl(INVERTING_CUBE) },
  };
  const host = await openLens({
    ...oneAct(),
    acts: [
      { name: "plain", start: 0 },
      { name: "all", start: 5, lens },
    ],
  });
  addBox(host.scene, 0);
  await host.lens.prepare();
  const first = host.frame(1);
  const programs = host.programIds();
  const later = host.frame(7);
  expect(differences(host.frame(7.5), later)).toBeGreaterThan(1000);
  expect(differences(host.frame(1), first)).toBe(0);
  expect(differences(host.frame(7), later)).toBe(0);
  expect(host.programIds()).toEqual(programs);
});

test("only the effects that the timeline asks for are in the chain, after a swap too", async () => {
  const { lens, Sky } = await openLens(oneAct());
  expect(lens.effects.map(({ name }) => name)).toEqual(["bloom", "grade", "dither"]);
  await Sky.setTimeline(
    parseTimeline(oneAct({ lens: { bloom: { intensity: 0 }, grain: ramp(0, 1) } })),
  );
  expect(lens.effects.map(({ name }) => name)).toEqual(["grade", "grain", "dither"]);
});

test("a LUT maps the display's values, and a bad one is named", async () => {
  const good = await openLens(
    oneAct({ lens: { ...PLAIN, lut: { file: cubeUrl(INVERTING_CUBE) } } }),
  );
  await good.lens.prepare();
  expect(Math.abs(mean(good.develop(0, () => 0.18)) - (255 - encoded(0.18)))).toBeLessThan(1);
  const bad = await openLens(
    oneAct({ lens: { lut: { file: cubeUrl("LUT_3D_SIZE 2\n0 0 zero") } } }),
  );
  await expect(bad.lens.prepare()).rejects.toThrow(/acts\[0\]\.lens\.lut\.file: The LUT .* line 2/);
});

const IDENTITY_ROWS = "0 0 0\n1 0 0\n0 1 0\n1 1 0\n0 0 1\n1 0 1\n0 1 1\n1 1 1\n";
const videoFromFull = (level) => (64 + 876 * level) / 1023;
const fullFromVideo = (level) => (1023 * level - 64) / 876;
/** Red is squared, green kept, and blue inverted. */
const curved = (x) => [x * x, x, 1 - x];
const curveRows = (size) =>
  Array.from({ length: size }, (_, i) => `${curved(i / (size - 1)).join(" ")}\n`).join("");

test("a .cube's video range, 1D table and shaper are each honoured", async () => {
  const grey = (level) => [level, level, level];
  const cases = [
    [`LUT_IN_VIDEO_RANGE\nLUT_3D_SIZE 2\n${IDENTITY_ROWS}`, (x) => grey(videoFromFull(x))],
    [`LUT_OUT_VIDEO_RANGE\nLUT_3D_SIZE 2\n${IDENTITY_ROWS}`, (x) => grey(fullFromVideo(x))],
    [`LUT_1D_SIZE 65536\n${curveRows(65536)}`, curved],
    [`LUT_1D_SIZE 33\nDOMAIN_MAX 2 2 2\n${curveRows(33)}`, (x) => curved(x / 2)],
    [
      "LUT_IN_VIDEO_RANGE\nLUT_OUT_VIDEO_RANGE\nLUT_1D_SIZE 33\nLUT_1D_INPUT_RANGE 0 2\n" +
        `LUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE -1 1\n${curveRows(33)}${IDENTITY_ROWS}`,
      (x) => curved(videoFromFull(x) / 2).map((shaped) => fullFromVideo((shaped + 1) / 2)),
    ],
  ];
  const acts = cases.map(([text], i) => ({
    name: `lut${i}`,
    start: i,
    lens: { ...PLAIN, lut: { file: cubeUrl(text) } },
  }));
  const { lens, develop } = await openLens(oneAct({}, { acts }));
  await lens.prepare();
  for (const [t, [, map]] of cases.entries()) {
    for (const light of [0.02, 0.7]) {
      const frame = develop(t, () => light);
      for (const [c, wanted] of map(encoded(light) / 255).entries()) {
        // A driver may weigh a filter's texels in 8 bits.
        expect(Math.abs(mean(frame, c) - 255 * Math.min(1, wanted)), `case ${t}`).toBeLessThan(1.2);
      }
    }
  }
});

test("a canvas with a sky is opaque, at alpha-to-coverage edges too", async () => {
  const leastAlpha = (data) => Math.min(...data.filter((_, i) => i % 4 === 3));
  const { scene, frame, Sky } = await openLens(oneAct({ lens: PLAIN }, view(0, 0)), {
    quality: "standard",
    rendererOptions: { alpha: true },
  });
  const leaf = addBox(scene, -3);
  scene.background = null;
  Object.assign(leaf.material, { alphaToCoverage: true, opacity: 0.5 });
  expect(leastAlpha(frame(0))).toBe(255);
  Sky.shown.dome = false;
  expect(leastAlpha(frame(1))).toBe(0);
});

/** How many pixels on the middle row are neither the box nor what is behind it. */
function edgePixels(data) {
  const row = Array.from({ length: 50 }, (_, x) => pixel(data, 55 + x, HEIGHT / 2)[1]);
  return row.filter((value) => value > 8 && value < Math.min(row[0], row[49]) - 8).length;
}

test.for([{}, { logarithmicDepthBuffer: true }, { reversedDepthBuffer: true }])(
  "what is at the focus distance is sharp, with %o",
  async (rendererOptions) => {
    const written = oneAct(
      { lens: { ...PLAIN, focus: { aperture: 500, distance: ramp(8, 400) } } },
      { shots: [{ start: 0, elevation: 0 }] },
    );
    const { scene, frame } = await openLens(written, { rendererOptions });
    addBox(scene, 0, 2);
    // The blur is gathered at half size, so the pixel beside each edge holds a little of the box.
    expect(edgePixels(frame(0))).toBeLessThanOrEqual(2);
    // The widest blur has a radius of two pixels here, and there are two edges.
    expect(edgePixels(frame(10))).toBeGreaterThanOrEqual(4);
  },
);

test("edges are smoothed at standard, and the renderer is left as it was", async () => {
  const { scene, frame, renderer, lens } = await openLens(
    oneAct({ lens: PLAIN }, { shots: [{ start: 0, elevation: 0 }] }),
    { quality: "standard" },
  );
  addBox(scene, 0, 2).rotation.z = 0.3;
  const data = frame(0);
  const shades = new Set(
    Array.from(
      { length: 400 },
      (_, i) => pixel(data, 88 + (i % 20), 35 + Math.floor(i / 20))[1] >> 4,
    ),
  );
  expect(shades.size).toBeGreaterThanOrEqual(4);
  expect(lens.expose(0)).toMatchObject({
    width: WIDTH,
    texture: { type: HalfFloatType },
    depthTexture: { isDepthTexture: true },
  });
  expect([renderer.getRenderTarget(), renderer.autoClear, renderer.info.autoReset]).toEqual([
    null,
    true,
    true,
  ]);
  renderer.autoClear = false;
  renderer.info.autoReset = false;
  frame(0);
  expect([renderer.autoClear, renderer.info.autoReset]).toEqual([false, false]);
});

test("the effects give the same frame in a host's own composer", async () => {
  const { renderer, scene, camera, Sky, frame, readCanvas } = await openLens(
    oneAct({ lens: { heat: { strength: 2 }, vignette: 0.6 } }),
  );
  addBox(scene, 0);
  const ours = frame(3);
  // The canvas still holds that frame, and would pass if the composer drew nothing.
  renderer.clear();
  expect(differences(readCanvas(), ours)).toBeGreaterThan(1000);
  const effects = createEffects(Sky, camera);
  const composer = new EffectComposer(renderer, { frameBufferType: HalfFloatType });
  composer.addPass(new RenderPass(scene, camera));
  composer.addPass(new EffectPass(camera, ...effects));
  for (const effect of effects) {
    effect.tick(3);
  }
  composer.render();
  // The composer decodes and encodes once more, which can tip a value over a step.
  expect(readCanvas().every((value, i) => Math.abs(value - ours[i]) <= 1)).toBe(true);
});
