// Particles among the host's glass, under the clouds, and as lights.
import { describe, expect, onTestFinished, test } from "vitest";
import { Group, Mesh, MeshBasicMaterial, MeshPhysicalMaterial, PlaneGeometry } from "three";
import { hash01 } from "sky-director";
import { createLens } from "sky-director/lens";
import { differences, oneAct, openHost, view } from "../support/host.js";

const SMALL = { quality: "draft", width: 96, height: 54, stage: false };

/** Draws through the lens, and gives the canvas's bytes. */
function lensFor(host) {
  const lens = createLens(host);
  onTestFinished(() => lens.dispose());
  return (t) => {
    host.director.stage(t);
    lens.tick(t);
    return host.readCanvas();
  };
}

const still = (look, z, rest = {}) => ({
  look,
  bursts: [{ t: 0, count: 1 }],
  life: 10,
  position: [0, 1.7, z],
  size: 1,
  sizeSpread: 0,
  color: [0, 0, 0],
  glow: 1,
  drag: 0,
  ground: "pass",
  ...rest,
});

function pane(material, z) {
  const mesh = new Mesh(new PlaneGeometry(40, 40), material);
  mesh.position.z = z;
  return mesh;
}

describe.each([
  ["spark", false],
  ["puff", false],
  ["puff", true],
])("a %s (lens: %s)", (look, hasLens) => {
  const black = (options) =>
    new MeshBasicMaterial({ color: 0, fog: false, transparent: true, ...options });

  test("shows through glass, is covered by it, and is whole in front of it", async () => {
    const act = { air: { sightline: 1e8 }, lens: { bloom: { intensity: 0 }, toneMapping: "none" } };
    const host = await openHost(
      oneAct(act, { ...view(0, 0), emitters: { one: still(look, -5, { glow: 0.5, size: 3 }) } }),
      SMALL,
    );
    host.scene.add(pane(black({ transparent: false }), -20));
    const draw = hasLens ? lensFor(host) : host.bytes;
    const light = (glass = new Group()) => {
      host.scene.add(glass);
      const reds = draw(3).filter((_, i) => i % 4 === 0);
      host.scene.remove(glass);
      return reds.reduce((sum, level) => sum + Math.max(0, level - 2), 0);
    };
    const bare = light();
    expect(bare).toBeGreaterThan(1000);

    const clear = new MeshPhysicalMaterial({ transmission: 1, roughness: 0, specularIntensity: 0 });
    for (const material of [
      black({ opacity: 0.02 }),
      black({ opacity: 0.02, depthWrite: false }),
      clear,
    ]) {
      expect(light(pane(material, -2)) / bare).toBeGreaterThan(0.8);
      expect(light(pane(material, -2)) / bare).toBeLessThan(material === clear ? 1.6 : 1.15);
    }
    for (const material of [black(), black({ depthWrite: false })]) {
      expect(light(pane(material, -2))).toBe(0);
      expect(light(pane(material, -10)) / bare).toBeCloseTo(1, 2);
    }
    expect(light()).toBe(bare);
  });
});

test.each([true, false])(
  "smoke shows no seam at a pane's edge (depthWrite: %s)",
  async (depthWrite) => {
    const smoke = still("puff", -30, {
      bursts: [{ t: 0, count: 3 }],
      size: 50,
      glow: 0,
      opacity: 0.4,
    });
    const host = await openHost(oneAct({}, { ...view(0, 0, 20), emitters: { smoke } }), {
      ...SMALL,
      quality: "standard",
    });
    const draw = lensFor(host);
    const bare = draw(3);
    const glass = new Mesh(
      new PlaneGeometry(0.4, 0.4),
      new MeshBasicMaterial({ transparent: true, opacity: 0, depthWrite }),
    );
    host.scene.add(glass.translateY(1.7).translateZ(-2).rotateZ(0.2));
    expect(Math.max(...draw(3).map((level, i) => Math.abs(level - bare[i])))).toBeLessThan(6);
  },
);

test("through the lens an ember dims steadily as it goes behind smoke", async () => {
  const smoke = still("puff", -30, { bursts: [{ t: 0, count: 12 }], size: 20, glow: 0, billow: 1 });
  const ember = still("spark", -10, {
    velocity: [0, 0, -5],
    life: 20,
    fadeIn: 0,
    glow: 0.45,
  });
  const act = { key: { source: "none" }, lens: { toneMapping: "none" } };
  const host = await openHost(
    oneAct(act, { ...view(0, 0, 10), emitters: { smoke, ember } }),
    SMALL,
  );
  const draw = lensFor(host);
  const middle = 4 * (27 * 96 + 48);
  // It is 20, 25, 30, 35 and 40 m away.
  const levels = [2, 3, 4, 5, 6].map((t) => draw(t)[middle]);
  expect(levels[0]).toBeGreaterThan(200);
  expect(levels[2]).toBeGreaterThan(100);
  expect(levels[2]).toBeLessThan(levels[0] - 30);
  expect(levels[4]).toBeLessThan(30);
});

test("clouds hide a particle that is behind them, through the lens too", async () => {
  const emitters = {
    far: still("spark", -5, { behindClouds: true, glow: 50 }),
    smoke: still("puff", 50),
  };
  const host = await openHost(
    oneAct({ look: "overcast" }, { ...view(0, 45, 45, [0, -3.3, 0]), emitters }),
    SMALL,
  );
  const draw = lensFor(host);
  const shown = draw(3);
  host.Sky.shown.particles = false;
  const hidden = draw(3);
  expect(Math.max(...shown.map((level, i) => Math.abs(level - hidden[i])))).toBeLessThan(8);
});

describe("fires", () => {
  const fire = (x, rate = 30) => ({
    preset: "ignition",
    shape: "point",
    position: [x, 0, 0],
    scale: 0.15,
    life: 0.5,
    rate,
  });
  async function lightsAt(t, emitters) {
    const { Sky } = await openHost(oneAct({}, { emitters }), SMALL);
    Sky.tick(t);
    return Sky.root.children.filter((each) => each.isPointLight && each.intensity > 0);
  }
  const total = (lights) => lights.reduce((sum, { intensity }) => sum + intensity, 0);

  test("one that burns in a pause of four others has a light of its own", async () => {
    const pausing = [0, 2, 2, 8, 8].map((t, i) => ({ t, value: [30, 30, 0, 0, 30][i] }));
    const others = Object.fromEntries([1, 2, 3, 4].map((n) => [`fire${n}`, fire(10 * n, pausing)]));
    const lights = await lightsAt(5, { ...others, fifth: fire(-20) });
    const [alone] = await lightsAt(5, { fifth: fire(-20) });
    expect(lights.map(({ position, intensity }) => [position, intensity])).toEqual([
      [alone.position, alone.intensity],
    ]);
  });

  test("a fifth that burns with four others joins the nearest, and loses no light", async () => {
    const four = Object.fromEntries([1, 2, 3, 4].map((n) => [`fire${n}`, fire(10 * n)]));
    const fifth = { fifth: fire(31) };
    const lights = await lightsAt(5, { ...four, ...fifth });
    const apart = total(await lightsAt(5, four)) + total(await lightsAt(5, fifth));
    expect(total(lights) / apart).toBeCloseTo(1, 5);
    const places = lights.map(({ position }) => position.x).sort((a, b) => a - b);
    expect(places).toEqual([10, 20, expect.closeTo(30.5, 0), 40]);
  });
});

const LOOKS = "clear-noon golden-hour blue-hour moonlit overcast storm fog wildfire mars".split(
  " ",
);
const PRESETS = "rain snow ash mist steam ignition embers smoke dust ejecta meteors".split(" ");
const shuffled = (list, seed) =>
  list.toSorted((a, b) => hash01(seed, list.indexOf(a)) - hash01(seed, list.indexOf(b)));
const MIXES = [
  ["wildfire", "ash", "smoke"],
  ...[1, 2, 3, 4, 5].map((seed) => [
    shuffled(LOOKS, 0)[seed],
    ...shuffled(PRESETS, 1).slice(2 * seed - 2, 2 * seed),
  ]),
];

test.each(MIXES)(
  "%s with %s and %s: a frame drawn first is the one played to",
  async (look, ...presets) => {
    const emitters = Object.fromEntries(presets.map((preset) => [preset, { preset }]));
    const open = async () =>
      lensFor(
        await openHost(oneAct({ look }, { emitters }), {
          ...SMALL,
          width: 160,
          height: 90,
          stage: true,
        }),
      );
    const first = (await open())(36 / 24);
    const played = await open();
    played(35 / 24);
    expect(differences(played(36 / 24), first)).toBe(0);
  },
);
