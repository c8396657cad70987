// The sky in a host's scene: it suits any camera and renderer, and gives back what it borrows.
import { describe, expect, test } from "vitest";
import {
  CubeCamera,
  Mesh,
  MeshStandardMaterial,
  NoToneMapping,
  OrthographicCamera,
  PerspectiveCamera,
  Scene,
  ShaderChunk,
  SphereGeometry,
  Texture,
  WebGLCubeRenderTarget,
  WebGLRenderTarget,
} from "three";
import { createSky, parseTimeline } from "sky-director";
import {
  differences,
  linearTypeOf,
  luminance,
  oneAct,
  openHost,
  readLinear,
  steps,
  view,
} from "../../support/host.js";

const WEATHER = oneAct(
  {
    key: { azimuth: 120, elevation: 30 },
    clouds: { coverage: 0.2 },
    air: { sightline: 80, heightFalloff: 0.2 },
  },
  { emitters: { snow: { preset: "snow", rate: 300 } } },
);
const SMALL = { quality: "draft", width: 96, height: 54 };

/** The share of two frames' numbers that differ by more than `levels`. A NaN counts. */
const shareApart = (a, b, levels) =>
  a.filter((value, i) => !(Math.abs(value - b[i]) <= levels)).length / a.length;

test.each(["logarithmicDepthBuffer", "reversedDepthBuffer"])(
  "%s gives the frame that normal depth does",
  async (option) => {
    const normal = (await openHost(WEATHER, SMALL)).bytes(5);
    const host = await openHost(WEATHER, { ...SMALL, rendererOptions: { [option]: true } });
    // Firefox cannot reverse depth, and three then falls back to normal depth.
    const isPossible = option !== "reversedDepthBuffer" || !navigator.userAgent.includes("Firefox");
    expect(host.renderer.capabilities[option]).toBe(isPossible);
    expect(shareApart(host.bytes(5), normal, 2)).toBeLessThan(0.002);
  },
);

test("the sky does not depend on the far plane", async () => {
  const camera = new PerspectiveCamera(45, 16 / 9, 0.1, 2);
  const near = await openHost(WEATHER, { ...SMALL, stage: false, camera });
  const far = await openHost(WEATHER, { ...SMALL, stage: false });
  expect(differences(near.bytes(0), far.bytes(0))).toBe(0);
});

test("an orthographic camera sees a sky with a horizon, and shadows", async () => {
  const host = await openHost(
    oneAct({ key: { azimuth: 90, elevation: 40 } }, view(0, -25, 45, [0, 5, 10])),
    { ...SMALL, camera: new OrthographicCamera(-5, 5, 3, -3, 0.1, 100) },
  );
  const shadowed = host.bytes(0);
  host.Sky.shown.shadows = false;
  expect(shareApart(host.bytes(0), shadowed, 20)).toBeGreaterThan(0.005);
  host.director.shots = false;
  host.camera.rotation.x = 0.1;
  const [red, , blue] = host.linear(0).at(5, 2);
  expect(blue).toBeGreaterThan(1.5 * red);
});

test("a CubeCamera sees the sky that a camera turned the same way does", async () => {
  const host = await openHost(
    oneAct({ key: { azimuth: 70, elevation: 10 }, clouds: { coverage: 0.3 } }, view(90, 0, 90)),
    { ...SMALL, stage: false, width: 64, height: 64 },
  );
  const seen = host.linear(0).data;
  const target = new WebGLCubeRenderTarget(64, { type: linearTypeOf(host.renderer) });
  const cube = new CubeCamera(0.1, 10, target);
  cube.position.copy(host.camera.position);
  cube.update(host.renderer, host.scene);
  const east = readLinear(host.renderer, target, 0);
  // A cube's face is stored turned half round.
  const upright = east.map((_, i) => east[east.length - 4 - (i & ~3) + (i & 3)]);
  expect(shareApart(seen, upright, 0.02)).toBeLessThan(0.01);
});

test("a resize or a pixel ratio gives the frame of a renderer that began at that size", async () => {
  const wanted = (await openHost(WEATHER, { ...SMALL, width: 192, height: 108 })).bytes(5);
  const host = await openHost(WEATHER, SMALL);
  host.bytes(5);
  host.renderer.setPixelRatio(2);
  expect(differences(host.bytes(5), wanted)).toBe(0);
  host.renderer.setDrawingBufferSize(192, 108, 1);
  expect(differences(host.bytes(5), wanted)).toBe(0);
});

test("a scene in centimetres, raised and turned, looks as the plain one does", async () => {
  const frames = [];
  for (const [metresPerUnit, groundLevel, north] of [
    [1, 0, 0],
    [0.01, -500, 40],
  ]) {
    const host = await openHost(WEATHER, {
      ...SMALL,
      metresPerUnit,
      groundLevel,
      north,
      camera: new PerspectiveCamera(45, 16 / 9, 0.1 / metresPerUnit, 30_000 / metresPerUnit),
    });
    host.Sky.root.matrix.compose(
      host.Sky.root.position,
      host.Sky.root.quaternion,
      host.Sky.root.scale,
    );
    host.scene.getObjectByName("default stage").applyMatrix4(host.Sky.root.matrix);
    frames.push(host.bytes(5));
  }
  expect(shareApart(...frames, 12)).toBeLessThan(0.005);
});

test("two skies share a renderer and a material, and each draws as it would alone", async () => {
  async function attachMars({ renderer, scene: firstScene, camera, readCanvas }) {
    const Sky = createSky(parseTimeline(oneAct({ look: "mars" })));
    const scene = new Scene().add(firstScene.getObjectByName("grey ball").clone());
    await Sky.attach({ renderer, scene, camera, quality: "draft" });
    const bytes = () => {
      renderer.render(scene, camera);
      return readCanvas();
    };
    return { Sky, bytes };
  }
  const lone = await openHost(WEATHER, SMALL);
  const weatherAlone = lone.bytes(5);
  lone.Sky.dispose();
  const marsAlone = (await attachMars(lone)).bytes();
  expect(differences(marsAlone, weatherAlone)).toBeGreaterThan(1000);

  const host = await openHost(WEATHER, SMALL);
  host.bytes(5);
  const weatherWithoutTick = () => {
    host.renderer.render(host.scene, host.camera);
    return host.readCanvas();
  };
  const mars = await attachMars(host);
  expect(differences(mars.bytes(), marsAlone)).toBe(0);
  expect(differences(weatherWithoutTick(), weatherAlone)).toBe(0);
  expect(differences(mars.bytes(), marsAlone)).toBe(0);
  mars.Sky.dispose();
  expect(differences(weatherWithoutTick(), weatherAlone)).toBe(0);
});

test("the first of two skies can be disposed, and the other keeps its shadows", async () => {
  const host = await openHost(oneAct(), SMALL);
  const other = createSky(parseTimeline(oneAct()));
  await other.attach({ renderer: host.renderer, scene: new Scene(), camera: host.camera });
  host.Sky.dispose();
  expect(host.renderer.shadowMap.enabled).toBe(true);
  other.dispose();
  expect(host.renderer.shadowMap.enabled).toBe(false);
});

test.each([
  ["with a frame drawn while it was lost", true],
  ["with no tick since it was lost", false],
])("a restored context gives the same frame, %s", async (_, ticks) => {
  const host = await openHost(WEATHER, SMALL);
  const before = host.bytes(5);
  const canvas = host.renderer.domElement;
  const once = (name) =>
    new Promise((resolve) =>
      canvas.addEventListener(name, () => setTimeout(resolve), { once: true }),
    );
  const control = host.renderer.getContext().getExtension("WEBGL_lose_context");
  control.loseContext();
  await once("webglcontextlost");
  if (ticks) {
    host.director.draw(2);
  }
  control.restoreContext();
  await once("webglcontextrestored");
  if (ticks) {
    host.director.stage(5);
  }
  host.renderer.render(host.scene, host.camera);
  expect(differences(host.readCanvas(), before)).toBe(0);
});

test("100 attaches and disposes leave the renderer and the scene as they were", async () => {
  const { renderer, scene, camera, Sky } = await openHost(oneAct({ sky: { physical: 0 } }), {
    ...SMALL,
    stage: false,
  });
  Sky.dispose();
  const environment = new Texture();
  const ball = Object.assign(new Mesh(new SphereGeometry(), new MeshStandardMaterial()), {
    frustumCulled: false,
  });
  Object.assign(scene.add(ball), { environment });
  const chunks = JSON.stringify(ShaderChunk);
  const state = () => {
    renderer.render(scene, camera);
    return {
      ...renderer.info.memory,
      programs: renderer.info.programs.length,
      children: scene.children.length,
      hooks: Object.keys(ball.material).length,
      shadows: renderer.shadowMap.enabled,
    };
  };
  const before = state();
  const full = createSky(
    parseTimeline({ ...WEATHER, acts: [{ name: "night", start: 0, look: "moonlit" }] }),
  );
  for (let cycle = 0; cycle < 100; cycle++) {
    const each = cycle % 50 === 0 ? full : Sky;
    await each.attach({ renderer, scene, camera, quality: "draft" });
    each.tick(5);
    // Compiling is slow with no GPU, so most cycles draw nothing.
    if (cycle % 25 === 0) {
      renderer.render(scene, camera);
    }
    each.dispose();
  }
  expect(state()).toEqual(before);
  expect(scene.environment).toBe(environment);
  expect([JSON.stringify(ShaderChunk) === chunks, renderer.toneMapping]).toEqual([
    true,
    NoToneMapping,
  ]);
});

test.each([true, false])(
  "a frame leaves the host's target alone, and autoClear and autoReset %s",
  async (isOn) => {
    const { renderer, scene, camera, Sky } = await openHost(WEATHER, SMALL);
    const target = new WebGLRenderTarget(32, 32, { type: linearTypeOf(renderer) });
    renderer.autoClear = isOn;
    renderer.info.autoReset = isOn;
    renderer.setRenderTarget(target);
    Sky.tick(3);
    renderer.render(scene, camera);
    expect([
      renderer.getRenderTarget() === target,
      renderer.autoClear,
      renderer.info.autoReset,
      renderer.getContext().getError(),
    ]).toEqual([true, isOn, isOn, 0]);
    const pixel = readLinear(renderer, target).subarray(4 * (30 * 32 + 16));
    expect(luminance(pixel)).toBeGreaterThan(0.05);
  },
);

test("after a render that threw, new materials still take the air", async () => {
  const frames = [];
  for (const throws of [false, true]) {
    const host = await openHost(WEATHER, SMALL);
    const faulty = Object.assign(new Mesh(), {
      frustumCulled: false,
      onBeforeRender: () => JSON.parse("{"),
    });
    if (throws) {
      host.scene.add(faulty);
      expect(() => host.bytes(1)).toThrow(SyntaxError);
      faulty.removeFromParent();
    }
    host.scene.add(
      new Mesh(new SphereGeometry(9).translate(0, 0, -40), new MeshStandardMaterial()),
    );
    frames.push(host.bytes(5));
  }
  expect(differences(...frames)).toBe(0);
});

test("no shader compiles at an act change", async () => {
  const acts = [
    { key: { source: "none" } },
    { look: "clear-noon" },
    { look: "moonlit" },
    { look: "storm", clouds: { lightning: 20 } },
    { sky: { physical: 0, disc: { turbulence: 1 } } },
  ];
  const emitters = {
    fire: {
      preset: "ignition",
      rate: [
        { t: 2, value: 0 },
        { t: 3, value: 50 },
      ],
    },
  };
  const host = await openHost(
    {
      ...oneAct(),
      emitters,
      acts: acts.map((act, start) => ({ name: `act${start}`, start, ...act })),
    },
    SMALL,
  );
  host.bytes(0);
  const programs = host.programIds();
  for (let t = 0.5; t < 5; t += 0.5) {
    host.bytes(t);
  }
  expect(host.programIds()).toEqual(programs);
});

describe("between a tick and its draw", () => {
  const SUNSET = oneAct(
    {
      key: { azimuth: 20, elevation: steps([60, 50, 40, 30, 20, 5]) },
      clouds: { coverage: steps([0, 0.1, 0.2, 0.3, 0.4, 0.5]) },
    },
    { emitters: WEATHER.emitters },
  );

  test.each([
    ["dt and the frame number change no pixel", (Sky) => Sky.tick(5, 99, 7)],
    [
      "a report for another second changes no pixel",
      (Sky) => {
        Sky.tick(5);
        Sky.report(1);
      },
    ],
  ])("%s", async (_, tickToFive) => {
    const { Sky, linear, linearWithoutTick } = await openHost(SUNSET, SMALL);
    const wanted = linear(5).data;
    expect(differences(linear(1).data, wanted)).toBeGreaterThan(1000);
    tickToFive(Sky);
    expect(differences(linearWithoutTick().data, wanted)).toBe(0);
  });
});

test("WebGPURenderer is refused by name", async () => {
  await expect(
    createSky(parseTimeline(oneAct())).attach({
      renderer: { isWebGPURenderer: true },
      scene: new Scene(),
      camera: new PerspectiveCamera(),
    }),
  ).rejects.toThrow(/WebGLRenderer.*WebGPURenderer/);
});
