import { expect, test } from "vitest";
import {
  CubeCamera,
  FloatType,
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
import { differences, errorOf, luminance, oneAct, openStudio, view } from "../../support/studio.js";

const WEATHER = oneAct(
  {
    key: { azimuth: 120, elevation: 30 },
    clouds: { coverage: 0.2 },
    air: { sightline: 80, heightFalloff: 0.2 },
  },
  { emitters: { snow: { preset: "snow", rate: 300 } } },
);
const SMALL = { quality: "draft", width: 96, height: 54 };

const shareApart = (a, b, levels) =>
  a.filter((value, i) => Math.abs(value - b[i]) > levels).length / a.length;

test.each(["logarithmicDepthBuffer", "reversedDepthBuffer"])(
  "%s gives the frame that normal depth does",
  async (option) => {
    const normal = (await openStudio(WEATHER, SMALL)).bytes(5);
    const studio = await openStudio(WEATHER, { ...SMALL, rendererOptions: { [option]: true } });
    expect(studio.renderer.capabilities[option]).toBe(true);
    expect(shareApart(studio.bytes(5), normal, 2)).toBeLessThan(0.002);
  },
);

test("the sky does not depend on the far plane", async () => {
  const [near, far] = [
    await openStudio(WEATHER, {
      ...SMALL,
      stage: false,
      camera: new PerspectiveCamera(45, 16 / 9, 0.1, 2),
    }),
    await openStudio(WEATHER, { ...SMALL, stage: false }),
  ];
  expect(differences(near.bytes(0), far.bytes(0))).toBe(0);
});

test("an orthographic camera sees a sky with a horizon, and shadows", async () => {
  const studio = await openStudio(
    oneAct({ key: { azimuth: 90, elevation: 40 } }, view(0, -25, 45, [0, 5, 10])),
    { ...SMALL, camera: new OrthographicCamera(-5, 5, 3, -3, 0.1, 100) },
  );
  const shadowed = studio.bytes(0);
  studio.Sky.shown.shadows = false;
  expect(shareApart(studio.bytes(0), shadowed, 20)).toBeGreaterThan(0.005);
  studio.director.shots = false;
  studio.camera.rotation.x = 0.1;
  const [red, , blue] = studio.linear(0).at(5, 2);
  expect(blue).toBeGreaterThan(1.5 * red);
});

test("a CubeCamera sees the sky that a camera turned the same way does", async () => {
  const studio = await openStudio(
    oneAct({ key: { azimuth: 70, elevation: 10 }, clouds: { coverage: 0.3 } }, view(90, 0, 90)),
    { ...SMALL, stage: false, width: 64, height: 64 },
  );
  const seen = studio.linear(0).data;
  const target = new WebGLCubeRenderTarget(64, { type: FloatType });
  const cube = new CubeCamera(0.1, 10, target);
  cube.position.copy(studio.camera.position);
  cube.update(studio.renderer, studio.scene);
  const east = new Float32Array(seen.length);
  studio.renderer.readRenderTargetPixels(target, 0, 0, 64, 64, east, 0);
  // A cube's face is stored turned half round.
  expect(
    shareApart(
      seen,
      east.map((_, i) => east[east.length - 4 - (i & ~3) + (i & 3)]),
      0.02,
    ),
  ).toBeLessThan(0.01);
});

test("a resize or a pixel ratio gives the frame of a renderer that began at that size", async () => {
  const wanted = (await openStudio(WEATHER, { ...SMALL, width: 192, height: 108 })).bytes(5);
  const studio = await openStudio(WEATHER, SMALL);
  studio.bytes(5);
  studio.renderer.setPixelRatio(2);
  expect(differences(studio.bytes(5), wanted)).toBe(0);
  studio.renderer.setDrawingBufferSize(192, 108, 1);
  expect(differences(studio.bytes(5), wanted)).toBe(0);
});

test("a scene in centimetres, raised and turned, looks as the plain one does", async () => {
  const frames = [];
  for (const [metresPerUnit, groundLevel, north] of [
    [1, 0, 0],
    [0.01, -500, 40],
  ]) {
    const studio = await openStudio(WEATHER, {
      ...SMALL,
      metresPerUnit,
      groundLevel,
      north,
      camera: new PerspectiveCamera(45, 16 / 9, 0.1 / metresPerUnit, 30_000 / metresPerUnit),
    });
    studio.Sky.root.matrix.compose(
      studio.Sky.root.position,
      studio.Sky.root.quaternion,
      studio.Sky.root.scale,
    );
    studio.scene.getObjectByName("default stage").applyMatrix4(studio.Sky.root.matrix);
    frames.push(studio.bytes(5));
  }
  expect(shareApart(...frames, 12)).toBeLessThan(0.005);
});

test("two skies share a renderer and a material, and each draws as it would alone", async () => {
  const studio = await openStudio(WEATHER, SMALL);
  const alone = studio.bytes(5);
  const other = createSky(parseTimeline(oneAct({ look: "mars" })));
  const scene = new Scene().add(studio.scene.getObjectByName("grey ball").clone());
  await other.attach({ renderer: studio.renderer, scene, camera: studio.camera, quality: "draft" });
  studio.renderer.render(scene, studio.camera);
  expect(differences(studio.bytes(5), alone)).toBe(0);
  other.dispose();
  expect(differences(studio.bytes(5), alone)).toBe(0);
});

test("the first of two skies can be disposed, and the other keeps its shadows", async () => {
  const studio = await openStudio(oneAct(), SMALL);
  const other = createSky(parseTimeline(oneAct()));
  await other.attach({ renderer: studio.renderer, scene: new Scene(), camera: studio.camera });
  studio.Sky.dispose();
  expect(studio.renderer.shadowMap.enabled).toBe(true);
  other.dispose();
  expect(studio.renderer.shadowMap.enabled).toBe(false);
});

test("a lost and restored context gives the same frame", async () => {
  const studio = await openStudio(WEATHER, SMALL);
  const before = studio.bytes(5);
  const canvas = studio.renderer.domElement;
  const once = (name) =>
    new Promise((resolve) =>
      canvas.addEventListener(name, () => setTimeout(resolve), { once: true }),
    );
  const control = studio.renderer.getContext().getExtension("WEBGL_lose_context");
  control.loseContext();
  await once("webglcontextlost");
  studio.director.draw(2);
  control.restoreContext();
  await once("webglcontextrestored");
  expect(differences(studio.bytes(5), before)).toBe(0);
});

test("100 attaches and disposes leave the renderer and the scene as they were", async () => {
  const { renderer, scene, camera, Sky } = await openStudio(oneAct({ sky: { physical: 0 } }), {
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

test("a frame leaves the host's target and clearing alone", async () => {
  const { renderer, scene, camera, Sky } = await openStudio(WEATHER, SMALL);
  const target = new WebGLRenderTarget(32, 32, { type: FloatType });
  renderer.setRenderTarget(target);
  Sky.tick(3);
  renderer.render(scene, camera);
  expect([
    renderer.getRenderTarget() === target,
    renderer.autoClear,
    renderer.info.autoReset,
    renderer.getContext().getError(),
  ]).toEqual([true, true, true, 0]);
  const pixel = new Float32Array(4);
  renderer.readRenderTargetPixels(target, 16, 30, 1, 1, pixel);
  expect(luminance(pixel)).toBeGreaterThan(0.05);
});

test("after a render that threw, new materials still take the air", async () => {
  const frames = [];
  for (const throws of [false, true]) {
    const studio = await openStudio(WEATHER, SMALL);
    const faulty = Object.assign(new Mesh(), {
      frustumCulled: false,
      onBeforeRender: () => JSON.parse("{"),
    });
    if (throws) {
      studio.scene.add(faulty);
      expect(() => studio.bytes(1)).toThrow(SyntaxError);
      faulty.removeFromParent();
    }
    studio.scene.add(
      new Mesh(new SphereGeometry(9).translate(0, 0, -40), new MeshStandardMaterial()),
    );
    frames.push(studio.bytes(5));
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
  const studio = await openStudio(
    {
      ...oneAct(),
      emitters,
      acts: acts.map((act, start) => ({ name: `act${start}`, start, ...act })),
    },
    SMALL,
  );
  studio.bytes(0);
  const programs = studio.renderer.info.programs.map(({ id }) => id);
  for (let t = 0.5; t < 5; t += 0.5) {
    studio.bytes(t);
  }
  expect(studio.renderer.info.programs.map(({ id }) => id)).toEqual(programs);
});

test("dt and the frame number change no pixel, and a report for another second changes none", async () => {
  const studio = await openStudio(WEATHER, SMALL);
  const wanted = studio.linear(5).at(40, 10);
  studio.Sky.tick(5, 99, 7);
  studio.Sky.report(1);
  expect(errorOf(studio.linear(5).at(40, 10), wanted)).toBe(0);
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
