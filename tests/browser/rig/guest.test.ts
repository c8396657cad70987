// What hosts and their libraries do to a scene that has a sky.
import { expect, onTestFinished, test, vi } from "vitest";
import { MeshDistortMaterial } from "@pmndrs/vanilla/materials/MeshDistortMaterial.js";
import { MeshReflectorMaterial } from "@pmndrs/vanilla/materials/MeshReflectorMaterial.js";
import { MeshTransmissionMaterial } from "@pmndrs/vanilla/materials/MeshTransmissionMaterial.js";
import { MeshWobbleMaterial } from "@pmndrs/vanilla/materials/MeshWobbleMaterial.js";
import {
  ArrayCamera,
  DataTexture,
  DirectionalLight,
  Group,
  HemisphereLight,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  MeshPhysicalMaterial,
  MeshStandardMaterial,
  OrthographicCamera,
  PerspectiveCamera,
  PlaneGeometry,
  Vector4,
} from "three";
import { Reflector } from "three/addons/objects/Reflector.js";
import { Water } from "three/addons/objects/Water.js";
import { Text } from "troika-three-text";
import { createSky, parseTimeline } from "sky-director";
import { differences, errorOf, luminance, oneAct, openHost, view } from "../../support/host.js";

/* oxlint-disable typescript/unbound-method -- hosts call hooks with no `this` */

const SMALL = { quality: "draft", width: 96, height: 54, stage: false };
const LEVEL = view(0, 0);
const RED = [1, 0, 0];
const redFog = (sightline) => ({
  sky: { physical: 0 },
  air: { sightline, color: RED, heightFalloff: 0, keyScatter: 0 },
});
/** The share of a surface's light that is left after `metres` of a sightline. */
const through = (metres, sightline) => 0.05 ** (metres / sightline);

function wall(material, distance = 10, size = 5) {
  const mesh = new Mesh(new PlaneGeometry(size, size), material);
  mesh.position.set(0, 1.7, -distance);
  return mesh;
}
const middle = (frame) => frame.at(48, 27);

function texel(...bytes) {
  return Object.assign(new DataTexture(Uint8Array.from(bytes), 1, 1), { needsUpdate: true });
}

test("troika's text draws in the air, compiles once, and is given back", async () => {
  const host = await openHost(oneAct(redFog(20), LEVEL), SMALL);
  const [font] = Object.values(
    import.meta.glob("/node_modules/playwright-core/lib/vite/traceViewer/*.ttf", {
      eager: true,
      query: "?url",
      import: "default",
      exhaustive: true,
    }),
  );
  // A filled circle in that font.
  const text = Object.assign(new Text(), {
    font,
    text: "\uea71",
    fontSize: 6,
    gpuAccelerateSDF: false,
  });
  Object.assign(text, { anchorX: "center", anchorY: "middle", color: 0x00ff00 });
  text.position.set(0, 1.7, -10);
  const ownHook = vi.fn();
  text.material.onBeforeCompile = ownHook;
  await new Promise((resolve) => text.sync(resolve));
  host.scene.add(text);

  expect(middle(host.linear(0))[1]).toBeCloseTo(through(10, 20), 2);
  const programs = host.programIds();
  const { version } = text.material;
  host.linear(1);
  host.linear(2);
  expect(host.programIds()).toEqual(programs);
  expect(ownHook).toHaveBeenCalled();
  // three itself bumps it twice a frame, to draw each side.
  expect(text.material.version - version).toBeLessThanOrEqual(4);
  host.Sky.dispose();
  expect(middle(host.linearWithoutTick())).toEqual([0, 1, 0]);
});

test.each([
  ["MeshDistortMaterial", () => new MeshDistortMaterial()],
  ["MeshWobbleMaterial", () => new MeshWobbleMaterial()],
  [
    "MeshReflectorMaterial",
    () =>
      new MeshReflectorMaterial({ textureMatrix: new Matrix4(), tDiffuse: texel(0, 0, 0, 255) }),
  ],
  ["MeshTransmissionMaterial", () => new MeshTransmissionMaterial()],
])("drei's %s takes the air", async (_, create) => {
  const host = await openHost(oneAct(redFog(4), LEVEL), SMALL);
  const mesh = wall(create());
  host.scene.add(mesh);
  mesh.material.emissive.set(0, 5, 0);
  const [red, green] = middle(host.linear(0));
  expect(red).toBeCloseTo(1, 1);
  expect(green).toBeGreaterThan(1e-3);
  expect(green).toBeLessThan(0.01);
});

test("a material's hooks can be wrapped after attach, with no `this`", async () => {
  const host = await openHost(oneAct(redFog(20), LEVEL), SMALL);
  const material = new MeshBasicMaterial();
  host.scene.add(wall(material));
  const before = middle(host.linear(0));
  const { onBeforeCompile, customProgramCacheKey } = material;
  material.onBeforeCompile = vi.fn((shader, renderer) => onBeforeCompile(shader, renderer));
  material.customProgramCacheKey = () => `${customProgramCacheKey()} mine`;
  const wrapper = material.onBeforeCompile;
  expect(middle(host.linear(0))).toEqual(before);
  expect(wrapper).toHaveBeenCalledOnce();
});

test.each([
  ["replaced", () => vi.fn()],
  ["wrapped", (previous) => vi.fn((...args) => previous(...args))],
])("a scene's hooks can be %s after attach, and are left there", async (_, hookFrom) => {
  const { scene, Sky, bytes } = await openHost(oneAct(), SMALL);
  const before = bytes(0);
  const hooks = {
    onBeforeRender: hookFrom(scene.onBeforeRender),
    onAfterRender: hookFrom(scene.onAfterRender),
  };
  Object.assign(scene, hooks);
  expect(differences(bytes(0), before)).toBe(0);
  expect(hooks.onBeforeRender).toHaveBeenCalledOnce();
  expect(hooks.onAfterRender).toHaveBeenCalledOnce();
  Sky.dispose();
  expect(scene.onBeforeRender).toBe(hooks.onBeforeRender);
  expect(scene.onAfterRender).toBe(hooks.onAfterRender);
});

test.each([
  ["sorting is off", ({ renderer }) => Object.assign(renderer, { sortObjects: false })],
  ["their group has a render order of -1", (_, group) => Object.assign(group, { renderOrder: -1 })],
  ["the host sorts them", ({ renderer }) => renderer.setOpaqueSort((a, b) => b.id - a.id)],
])("opaque objects show in front of the sky when %s", async (_, change) => {
  const host = await openHost(oneAct({ look: "moonlit" }, view(0, 10)), SMALL);
  const group = new Group().add(wall(new MeshBasicMaterial()));
  host.scene.add(group, host.Sky.root);
  const before = host.bytes(0);
  change(host, group);
  expect(differences(host.bytes(0), before)).toBe(0);
});

test.each(["before", "after"])("twins of the sky's lights add to them, %s it", async (place) => {
  const act = { key: { azimuth: 180, elevation: 40 }, clouds: { coverage: 0.5 } };
  const host = await openHost(oneAct(act, LEVEL), SMALL);
  const { scene, Sky } = host;
  scene.add(wall(new MeshStandardMaterial({ fog: false })));
  const alone = middle(host.linear(0));
  const [key, ambient] = ["Sky_key", "Sky_ambient"].map((name) => scene.getObjectByName(name));
  const twins = [
    new HemisphereLight(ambient.color, ambient.groundColor, ambient.intensity),
    new DirectionalLight(key.color, key.intensity),
  ];
  twins[1].position.copy(key.position);
  scene.add(...twins);
  if (place === "before") {
    scene.add(Sky.root);
  }
  const together = middle(host.linear(0));
  Object.assign(Sky.shown, { key: false, ambient: false, environment: false });
  const twinsAlone = middle(host.linear(0));
  const sum = alone.map((part, c) => part + twinsAlone[c]);
  expect(errorOf(together, sum)).toBeLessThan(0.005);
});

test.each(["attach", "setTimeline"])("%s and then the other, at once, both hold", async (first) => {
  const { renderer, scene, camera, Sky: old } = await openHost(oneAct(), SMALL);
  old.dispose();
  const Sky = createSky(parseTimeline(oneAct({ key: { azimuth: 10 } })));
  onTestFinished(Sky.dispose);
  // Its emitters make it the slower to load.
  const next = oneAct({ key: { azimuth: 20 } }, { emitters: { snow: { preset: "snow" } } });
  const calls = [
    () => Sky.attach({ renderer, scene, camera, quality: "draft" }).then(() => Sky.tick(1)),
    () => Sky.setTimeline(parseTimeline(next)),
  ];
  await Promise.all((first === "attach" ? calls : calls.toReversed()).map((call) => call()));
  expect(Sky.keyAzimuth(0)).toBe(20);
  expect(scene.children).toEqual([Sky.root]);
  expect(Sky.root.getObjectByName("Sky_snow")).toBeDefined();
});

const MAPS = (
  "map normalMap roughnessMap metalnessMap aoMap emissiveMap lightMap alphaMap clearcoatMap " +
  "clearcoatRoughnessMap sheenColorMap sheenRoughnessMap specularColorMap specularIntensityMap " +
  "iridescenceMap"
).split(" ");

test.each([
  [11, undefined],
  [12, "the shapes of cloud shadows."],
  [13, "the sky's tint on its air."],
  [14, "reflections."],
  [15, "shadows."],
])("a material with %i maps fits in 16 texture units", async (count, lastLoss) => {
  const act = { key: { azimuth: 180 }, clouds: { coverage: 0.1 } };
  const host = await openHost(oneAct(act, LEVEL), SMALL);
  host.renderer.capabilities.maxTextures = 16;
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const maps = MAPS.slice(0, count).map((name) => [name, texel(128, 128, 255, 255)]);
  const material = new MeshPhysicalMaterial({
    name: "coat",
    clearcoat: 1,
    sheen: 1,
    iridescence: 1,
    // Or Firefox's driver would drop the unused `alphaMap`.
    transparent: true,
  });
  host.scene.add(
    Object.assign(wall(Object.assign(material, Object.fromEntries(maps))), { receiveShadow: true }),
  );
  expect(luminance(middle(host.linear(0)))).toBeGreaterThan(0.05);

  const gl = host.renderer.getContext();
  const { program } = host.renderer.properties.get(material).currentProgram;
  const kinds = new Set([gl.SAMPLER_2D, gl.SAMPLER_CUBE, gl.SAMPLER_2D_SHADOW]);
  const uniforms = Array.from(
    { length: gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS) },
    (_, i) => gl.getActiveUniform(program, i),
  );
  expect(uniforms.filter(({ type }) => kinds.has(type))).toHaveLength(16);
  const said = warn.mock.calls.flat();
  expect(said).toEqual(
    lastLoss ? [expect.stringMatching(`"coat" is drawn without .*${lastLoss}$`)] : [],
  );
});

test("an orthographic camera sees as much air at the edge of a wall as in its middle", async () => {
  const camera = new OrthographicCamera(-48, 48, 27, -27, 0, 100);
  const host = await openHost(oneAct(redFog(60)), { ...SMALL, camera });
  host.scene.add(wall(new MeshBasicMaterial(), 20, 200));
  camera.position.set(0, 50, 0);
  const frame = host.linearWithoutTick();
  for (const x of [0, 48, 95]) {
    expect(frame.at(x, 5)[1]).toBeCloseTo(through(20, 60), 3);
  }
});

test("each view of an array camera has its own sky, clouds and air", async () => {
  const act = { clouds: { coverage: 0.4 }, air: { sightline: 300 } };
  const { renderer, scene, readCanvas, Sky } = await openHost(oneAct(act), {
    ...SMALL,
    stage: true,
  });
  Sky.shown.shadows = false;
  Sky.tick(0);
  const eyes = [0.6, -0.2].map((pitch, i) => {
    const eye = new PerspectiveCamera(45, 48 / 54, 0.1, 1000);
    eye.position.set(0, 2 + 30 * i, 8);
    eye.rotation.x = pitch;
    eye.updateMatrixWorld();
    return Object.assign(eye, { viewport: new Vector4(48 * i, 0, 48, 54) });
  });
  renderer.render(scene, new ArrayCamera(eyes));
  const together = readCanvas();
  renderer.setScissorTest(true);
  for (const eye of eyes) {
    renderer.setViewport(eye.viewport);
    renderer.setScissor(eye.viewport);
    renderer.render(scene, eye);
  }
  expect(differences(together, readCanvas())).toBe(0);
});

const MIRRORS = {
  Reflector: (geometry) => new Reflector(geometry, { color: 0x000000, multisample: 0 }),
  Water: (geometry) =>
    new Water(geometry, { waterColor: 0, sunColor: 0, waterNormals: texel(128, 128, 255, 255) }),
};

test.each(Object.keys(MIRRORS))("three's %s is lost in fog as the ground is", async (name) => {
  const host = await openHost(oneAct(redFog(8), view(0, -20, 30, [0, 5, 0])), SMALL);
  host.scene.add(MIRRORS[name](new PlaneGeometry(100, 100)).rotateX(-Math.PI / 2));
  expect(middle(host.linear(0))[0]).toBeCloseTo(1, 1);
});

test("what a mirror shows has come through the air once", async () => {
  const host = await openHost(oneAct(redFog(60), LEVEL), SMALL);
  // Its overlay blend leaves a picture as it is at a colour of one half.
  const mirror = new Reflector(new PlaneGeometry(5, 5), { multisample: 0 });
  mirror.material.uniforms.color.value.setScalar(0.5);
  mirror.position.set(0, 1.7, -10);
  host.scene.add(mirror, wall(new MeshBasicMaterial(), -5, 20).rotateY(Math.PI));
  expect(middle(host.linear(0))[1]).toBeCloseTo(through(10 + 15, 60), 2);
});
