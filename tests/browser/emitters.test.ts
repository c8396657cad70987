import {
  BoxGeometry,
  DataUtils,
  Mesh,
  MeshBasicMaterial,
  OrthographicCamera,
  PerspectiveCamera,
  Vector3,
} from "three";
import { expect, test } from "vitest";
import { parseTimeline } from "sky-director";
import { createLens } from "sky-director/lens";
import { PRESET_NAMES } from "../../src/timeline/emitter-schema.js";
import { differences, luminance, oneAct, openHost } from "../support/host.js";

const DEPTH_MODES = [{}, { logarithmicDepthBuffer: true }, { reversedDepthBuffer: true }];
const LEVEL = [{ start: 0, position: [0, 2, 10], elevation: 0 }];
const keys = (...pairs) => pairs.map(([t, value]) => ({ t, value }));
const STILL = {
  drag: 0,
  wind: 0,
  sizeSpread: 0,
  fadeIn: 0,
  fadeOut: 0,
  position: [0, 2, 0],
  life: 9,
};
const ONE = { ...STILL, bursts: [{ t: 0, count: 1 }] };
const SPARK = { ...ONE, glow: 100, opacity: 0, size: 0.02 };
const PUFF = {
  ...STILL,
  bursts: [{ t: 0, count: 6 }],
  look: "puff",
  size: 6,
  color: [0, 0, 0],
  glow: 1,
  ground: "pass",
};
const FOUNTAIN = { glow: 20, opacity: 0, spread: 2, life: 2, turbulence: 0.3, position: [0, 2, 0] };

/** Particles alone, on black. */
async function openDark(emitters, { act = {}, timeline = {}, also = [], ...options } = {}) {
  const host = await openHost(
    oneAct({ sky: { physical: 0 }, ...act }, { emitters, shots: LEVEL, ...timeline }),
    { stage: false, quality: "draft", ...options },
  );
  for (const part in host.Sky.shown) {
    host.Sky.shown[part] = part === "particles" || also.includes(part);
  }
  return host;
}

const total = ({ data }) => data.reduce((sum, value, i) => sum + (i % 4 === 0 ? value : 0), 0);

/** Where the light is, in pixels from the bottom left. */
function centroid({ data }, width = 160) {
  let x = 0;
  let y = 0;
  for (let i = 0; i < data.length / 4; i++) {
    x += ((i % width) + 0.5) * data[4 * i];
    y += (Math.floor(i / width) + 0.5) * data[4 * i];
  }
  return [x / total({ data }), y / total({ data })];
}

/** Checks that the frame's one spark is on a point, to a twentieth of a pixel. */
function expectSparkAt({ linear, camera, width, height }, t, point) {
  const [x, y] = centroid(linear(t), width);
  const clip = new Vector3(...point).project(camera);
  expect(Math.hypot(x - ((clip.x + 1) / 2) * width, y - ((clip.y + 1) / 2) * height)).toBeLessThan(
    0.05,
  );
}

/** The lens's linear frame. */
function exposed(host, t) {
  host.lens ??= createLens(host);
  host.director.stage(t);
  const halves = new Uint16Array(host.width * host.height * 4);
  host.renderer.readRenderTargetPixels(host.lens.expose(t), 0, 0, host.width, host.height, halves);
  const data = Float32Array.from(halves, (half) => DataUtils.fromHalfFloat(half));
  return {
    data,
    at: (x, y) => [0, 1, 2].map((c) => data[((host.height - 1 - y) * host.width + x) * 4 + c]),
  };
}

function addSlab(scene, [x, y, z], width, height) {
  const slab = new Mesh(
    new BoxGeometry(width, height, 0.001),
    new MeshBasicMaterial({ color: 0, fog: false }),
  );
  slab.position.set(x, y, z);
  scene.add(slab);
  return slab;
}

test("every preset shows from the default camera on the default stage", async () => {
  const { Sky, bytes, linear, scene } = await openHost(oneAct(), {
    quality: "draft",
    width: 240,
    height: 135,
  });
  const clear = bytes(4);
  expect(PRESET_NAMES).toContain("embers");
  for (const preset of PRESET_NAMES) {
    await Sky.setTimeline(parseTimeline(oneAct({}, { emitters: { it: { preset } } })));
    expect(
      bytes(4).filter((value, i) => Math.abs(value - clear[i]) > 8).length,
      preset,
    ).toBeGreaterThan(10);
    expect(linear(4).data.every(Number.isFinite), preset).toBe(true);
    expect(scene.getObjectByName("Sky_it")).toBeDefined();
  }
});

test("a thrown spark follows the parabola, and with drag the exponential", async () => {
  const thrown = { ...SPARK, velocity: [2, 3, 0], gravity: 4 };
  expectSparkAt(await openDark({ a: thrown }), 1.25, [2.5, 2 + 3.75 - 2 * 1.25 ** 2, 0]);
  const reach = (1 - Math.exp(-2 * 1.25)) / 2;
  expectSparkAt(await openDark({ a: { ...thrown, drag: 2 } }), 1.25, [
    2 * reach,
    2 + 3 * reach - (4 * (1.25 - reach)) / 2,
    0,
  ]);
});

test("a keyed value is read at birth, but the wind acts all its life", async () => {
  const a = {
    ...SPARK,
    bursts: [{ t: 1, count: 1 }],
    position: keys([0, [-4, 2, 0]], [2, [0, 2, 0]]),
    drag: 100,
    wind: 1,
  };
  const host = await openDark(
    { a },
    { act: { air: { wind: { speed: keys([4, 0], [4, 1]), azimuth: 270 } } } },
  );
  expectSparkAt(host, 3.9, [-2, 2, 0]);
  // Drag leaves it behind by one part in drag times age.
  expectSparkAt(host, 7, [-2 + 3 * (1 - 1 / 600), 2, 0]);
});

test("a particle that settles stays where it landed, whatever the wind", async () => {
  const a = { ...SPARK, gravity: 4, velocity: [1, 0, 0], ground: "settle" };
  expectSparkAt(await openDark({ a }), 5, [1, 0.01, 0]);
  const { linear } = await openDark({ a: { ...a, drag: 1, wind: 0.3, turbulence: 0.2 } });
  const [landed, later] = [centroid(linear(3)), centroid(linear(8))];
  expect(Math.hypot(landed[0] - later[0], landed[1] - later[1])).toBeLessThan(0.01);
});

test("a front passes its position at its cue", async () => {
  const a = {
    ...SPARK,
    bursts: [{ t: 3, count: 1 }],
    shape: "front",
    azimuth: 90,
    extent: [0, 0, 0],
    size: 0.002,
    front: { speed: 2, crosses: "HIT" },
  };
  expectSparkAt(await openDark({ a }, { timeline: { cues: { HIT: 4 } } }), 3, [2, 2, 0]);
});

test("a band follows the lens, while its particles stay put in the world", async () => {
  const a = {
    ...SPARK,
    bursts: [{ t: 0, count: 3000 }],
    shape: "band",
    position: [0, 0, 0],
    extent: [40, 20, 40],
  };
  const shots = [
    {
      start: 0,
      position: keys([0, [0, 2, 0]], [1, [0.2, 2, 0]], [2, [5000, 300, 0]]),
      elevation: 0,
    },
  ];
  const camera = new OrthographicCamera(-1.6, 1.6, 0.9, -0.9, 0.1, 100);
  const { linear } = await openDark({ a }, { timeline: { shots }, camera });
  const [before, after] = [linear(0), linear(1)];
  // The lens has moved ten pixels.
  let overlap = 0;
  let all = 0;
  for (let i = 0; i < 150 * 90; i++) {
    const [x, y] = [i % 150, Math.floor(i / 150)];
    overlap += Math.min(after.at(x, y)[0], before.at(x + 10, y)[0]);
    all += after.at(x, y)[0];
  }
  expect(overlap / all).toBeGreaterThan(0.8);
  expect(total(linear(2))).toBeGreaterThan(0.3 * total(before));
});

test("a frame is the same played at 24 or 60, sought from either side, or drawn first", async () => {
  const emitters = {
    fire: { preset: "ignition" },
    smoke: { preset: "smoke" },
    ash: { preset: "ash", rate: keys([1, 0], [6, 900]) },
  };
  const open = (fps) =>
    openHost(oneAct({ air: { wind: { speed: keys([0, 0], [9, 12]) } } }, { emitters, fps }), {
      quality: "draft",
      width: 96,
      height: 54,
    });
  const first = await open(24);
  const [plain, lensed] = [first.bytes(5.5), exposed(first, 5.5).data];
  for (const t of [9.7, 0.2]) {
    first.bytes(t);
    expect(differences(first.bytes(5.5), plain)).toBe(0);
    exposed(first, t);
    expect(differences(exposed(first, 5.5).data, lensed)).toBe(0);
  }
  const faster = await open(60);
  for (let frame = 0; frame < 330; frame++) {
    faster.Sky.tick(frame / 60);
  }
  expect(differences(faster.bytes(330 / 60), plain)).toBe(0);
});

test.for(["smoke", "dust", "steam", "ignition"])(
  "%s never pops, as particles come and go or the table moves on",
  async (preset) => {
    const host = await openDark(
      { a: { preset } },
      { also: ["key", "ambient"], width: 96, height: 54, timeline: { duration: 22 } },
    );
    // A millisecond apart, across the edge of a bucket and at least one birth and death.
    const frames = Array.from({ length: 41 }, (_, i) => host.linear(17.98 + i / 1000).data);
    const steps = frames
      .slice(1)
      .map((frame, i) => frame.reduce((sum, value, k) => sum + Math.abs(value - frames[i][k]), 0));
    expect(Math.min(...steps)).toBeGreaterThan(0);
    expect(Math.max(...steps)).toBeLessThan(2 * Math.min(...steps));
  },
);

test(`with onSeek "empty" a jump clears the air, which refills`, async () => {
  const { linear, Sky } = await openDark({ a: { ...FOUNTAIN, rate: 300 } }, { onSeek: "empty" });
  const filled = await openDark({ a: { ...FOUNTAIN, rate: 300 } });
  expect(total(linear(5))).toBe(0);
  expect(total(linear(5.4))).toBeGreaterThan(0);
  expect(total(linear(5.4))).toBeLessThan(0.5 * total(filled.linear(5.4)));
  for (let t = 5.5; t < 7.5; t += 0.25) {
    Sky.tick(t);
  }
  expect(differences(linear(7.5).data, filled.linear(7.5).data)).toBe(0);
});

test("an edit to a rate key stays within its segments, a life and a bucket", async () => {
  const rate = (value) => [
    { t: 0, value: 200 },
    { t: 2.1, value: 300, ease: "sine.in" },
    { t: 3, value },
    { t: 4.1, value: 250, ease: "sine.out" },
    { t: 10, value: 333 },
  ];
  const [one, other] = [
    await openDark({ a: { ...FOUNTAIN, rate: rate(100) } }),
    await openDark({ a: { ...FOUNTAIN, rate: rate(700) } }),
  ];
  const changed = (t) => differences(one.linear(t).data, other.linear(t).data);
  expect([1.2, 2.1, 6.35, 9].map(changed)).toEqual([0, 0, 0, 0]);
  expect(changed(4)).toBeGreaterThan(100);
});

test("neither another emitter nor the quality moves a particle", async () => {
  const a = { ...FOUNTAIN, rate: 300 };
  const alone = (await openDark({ a })).linear(4).data;
  expect(total({ data: alone })).toBeGreaterThan(1);
  expect(
    differences(
      (await openDark({ hidden: { ...a, position: [0, 2, 500] }, a })).linear(4).data,
      alone,
    ),
  ).toBe(0);
  expect(differences((await openDark({ a }, { quality: "final" })).linear(4).data, alone)).toBe(0);
});

test("ten hours in, a spark moves as smoothly as at the start", async () => {
  const a = { ...SPARK, bursts: [{ t: 36_000, count: 1 }], turbulence: 0.5, drag: 1, wind: 0.3 };
  const { linear } = await openDark({ a }, { timeline: { duration: 36_010 } });
  const path = Array.from({ length: 40 }, (_, i) => centroid(linear(36_001.9 + i / 240)));
  const jerks = path
    .slice(2)
    .map(([x, y], i) =>
      Math.hypot(x - 2 * path[i + 1][0] + path[i][0], y - 2 * path[i + 1][1] + path[i][1]),
    );
  expect(Math.abs(path[39][0] - path[0][0])).toBeGreaterThan(0.3);
  // A float holds that hour's time to 4 ms, which would jerk it by a twentieth of a pixel.
  expect(Math.max(...jerks)).toBeLessThan(0.01);
});

test("a spark smaller than a pixel keeps its light as it moves, recedes and stretches", async () => {
  const moving = { ...SPARK, velocity: [0.3, 0.17, 0] };
  const { linear } = await openDark({ a: moving });
  const sums = Array.from({ length: 16 }, (_, i) => total(linear(1 + i / 24)));
  const pixelsAMetre = 45 / Math.tan(Math.PI / 8) / 10;
  // Within 4% of a disc of its size and glow, wherever it falls on the grid.
  for (const sum of sums) {
    expect(Math.abs(sum / (100 * Math.PI * (0.01 * pixelsAMetre) ** 2) - 1)).toBeLessThan(0.04);
  }
  expect(
    total((await openDark({ a: { ...moving, position: [0, 2, -10] } })).linear(1)) / sums[0],
  ).toBeCloseTo(0.25, 1);
  expect(total((await openDark({ a: { ...moving, stretch: 3 } })).linear(4)) / sums[0]).toBeCloseTo(
    1,
    1,
  );
});

test("particles take the air", async () => {
  const act = { air: { extinction: 0.1, heightFalloff: 0, color: [0, 0, 0], keyScatter: 0 } };
  const [clear, misty] = [
    await openDark({ a: SPARK }, { act }),
    await openDark({ a: SPARK }, { act, also: ["air"] }),
  ];
  expect(total(misty.linear(1)) / total(clear.linear(1))).toBeCloseTo(Math.exp(-1), 2);
});

test("smoke is brighter on the key's side", async () => {
  const a = {
    ...PUFF,
    bursts: [{ t: 0, count: 30 }],
    glow: 0,
    color: [0.5, 0.5, 0.5],
    opacity: 0.7,
    billow: 1,
  };
  const lit = async (azimuth) =>
    centroid(
      (await openDark({ a }, { act: { key: { azimuth, elevation: 5 } }, also: ["key"] })).linear(1),
    )[0];
  expect((await lit(90)) - (await lit(270))).toBeGreaterThan(2);
});

test.for(DEPTH_MODES)(
  "what is nearer hides a particle, and the far plane does not, with %o",
  async (rendererOptions) => {
    const far = { position: [0, 2, -990] };
    for (const a of [SPARK, PUFF, { ...SPARK, ...far, size: 2 }, { ...PUFF, ...far, size: 600 }]) {
      const host = await openDark(
        { a },
        { rendererOptions, camera: new PerspectiveCamera(45, 16 / 9, 0.1, 100) },
      );
      const slab = addSlab(host.scene, [0, 2, 2], 50, 50);
      expect([total(host.linear(1)), total(exposed(host, 1))]).toEqual([0, 0]);
      slab.position.z = a.position[2] === 0 ? -20 : 20;
      const open = total(host.linear(1));
      expect(open).toBeGreaterThan(1);
      expect(total(exposed(host, 1)) / open).toBeCloseTo(1, 1);
    }
  },
);

test.for(DEPTH_MODES)(
  "through the lens a puff fades as a wall nears it, with %o",
  async (rendererOptions) => {
    const host = await openDark({ a: { ...PUFF, opacity: 0 } }, { rendererOptions });
    const slab = addSlab(host.scene, [0, 2, 0], 50, 50);
    const [touching, near, clear] = [-0.05, -0.675, -5].map((z) => {
      slab.position.z = z;
      return total(exposed(host, 1));
    });
    expect(touching / clear).toBeLessThan(0.02);
    expect(near / clear).toBeCloseTo(0.5, 1);
  },
);

test("a puff looks the same from one place, whichever way the camera is turned", async () => {
  const shots = [
    {
      start: 0,
      position: [0, 2, 6],
      elevation: 0,
      fov: 70,
      azimuth: keys([0, 0], [2, 25]),
      roll: keys([0, 0], [2, 20]),
    },
  ];
  const { linear } = await openDark(
    { a: { ...PUFF, churn: 0 } },
    { timeline: { shots }, width: 480, height: 270 },
  );
  const points = Array.from(
    { length: 25 },
    (_, i) => new Vector3(0.8 * (i % 5) - 1.6, 0.4 + 0.8 * Math.floor(i / 5), 0),
  );
  const [ahead, turned] = [0, 2].map((t) => points.map(linear(t).of).map(luminance));
  // A point falls on a different part of its pixel in each view.
  expect(
    ahead.reduce((sum, value, i) => sum + Math.abs(value - turned[i]), 0) /
      ahead.reduce((sum, value) => sum + value),
  ).toBeLessThan(0.06);
});

test("with no lens a puff fades into the ground and near the eye", async () => {
  const { linear } = await openDark({
    a: {
      ...PUFF,
      ground: "fade",
      opacity: 0,
      position: keys([0, [0, 0, 0]], [1, [0, 2, 9.7]]),
      bursts: [
        { t: 0, count: 6 },
        { t: 2, count: 6 },
      ],
      life: 1,
    },
  });
  const frame = linear(0.5);
  const [below, just, above] = [-0.2, 0.12, 1.2].map((y) => frame.of(new Vector3(0, y, 0))[0]);
  expect(below).toBe(0);
  expect(just).toBeLessThan(0.15 * above);
  expect(total(linear(2.5))).toBe(0);
});

test("a twig before smoke has no fringe of sky, and one behind it is hidden", async () => {
  const wall = { ...PUFF, bursts: [{ t: 0, count: 60 }], glow: 0, size: 14, position: [0, 2, -5] };
  const host = await openDark(
    { a: wall },
    {
      quality: "standard",
      act: { sky: { zenithColor: [0, 0, 0], horizonColor: [0, 0, 0], aureole: { intensity: 0 } } },
    },
  );
  const twig = addSlab(host.scene, [0, 2, 3], 0.09, 2);
  twig.rotation.z = 0.3;
  const middle = () => {
    const { at } = exposed(host, 1);
    return Array.from({ length: 256 }, (_, i) => at(72 + (i % 16), 37 + (i >> 4)));
  };
  host.scene.background = twig.material.color.clone().setRGB(1, 0, 0);
  twig.material.color.setRGB(0, 1, 0);
  expect(Math.max(...middle().map(([sky]) => sky))).toBeLessThan(0.03);
  expect(Math.max(...middle().map(([, green]) => green))).toBeGreaterThan(0.9);
  twig.position.z = -15;
  twig.scale.setScalar(2);
  expect(Math.max(...middle().map(([, green]) => green))).toBeLessThan(0.03);
});

test("fire lights the ground while it burns, with no new light or shader", async () => {
  const fire = {
    preset: "ignition",
    position: [0, 0, -6],
    shape: "point",
    sites: 0,
    scale: 0.2,
    rate: keys([4, 0], [4, 30], [6, 30], [6, 0]),
  };
  const host = await openHost(
    oneAct(
      {
        key: { source: "none" },
        ambient: { intensity: 0.01 },
        sky: { zenithColor: "#000", horizonColor: "#000" },
      },
      { emitters: { fire, snow: { preset: "snow", rate: keys([8, 0], [9, 9]) } } },
    ),
    { quality: "draft" },
  );
  const ground = (t) => {
    // A frame through the lens has shaders of its own to compile.
    exposed(host, t);
    return host.linear(t).of(new Vector3(5.5, 0, -5));
  };
  const dark = ground(1);
  const programs = host.programIds();
  const [red, , blue] = ground(5.5);
  expect(red).toBeGreaterThan(5 * dark[0]);
  expect(red).toBeGreaterThan(3 * blue);
  expect(ground(8)).toEqual(dark);
  ground(9.5);
  expect(host.programIds()).toEqual(programs);
});

test("a scene in other units, turned and raised, shows the same particles", async () => {
  const emitters = { a: { ...FOUNTAIN, rate: 200 }, b: PUFF };
  const [plain, built] = [
    await openDark(emitters),
    await openDark(emitters, { metresPerUnit: 0.01, north: 70, groundLevel: 300 }),
  ];
  const [one, other] = [exposed(plain, 3).data, exposed(built, 3).data];
  expect(
    one.reduce((sum, value, i) => sum + Math.abs(value - other[i]), 0) / total({ data: one }),
  ).toBeLessThan(0.03);
});

test("lightning draws a bolt, and lights the ground and the clouds", async () => {
  const { linear, linearWithoutTick, scene } = await openHost(
    oneAct({ key: { source: "moon" }, clouds: { coverage: 0.9, height: 700, lightning: 1 } }),
    { quality: "draft" },
  );
  // With the default seed, a strike in front of the camera begins on this frame.
  const STRIKE_FRAME = 30;
  const before = linear((STRIKE_FRAME - 1) / 24);
  const during = linear(STRIKE_FRAME / 24);
  expect(luminance(during.at(10, 85))).toBeGreaterThan(2 * luminance(before.at(10, 85)));
  scene.getObjectByName("Sky_lightning").visible = false;
  const unseen = linearWithoutTick();
  expect(during.data.filter((value, i) => value > unseen.data[i] + 0.3).length).toBeGreaterThan(15);
  const upper = ({ data }) => total({ data: data.slice(data.length / 2) });
  expect(upper(unseen)).toBeGreaterThan(1.3 * upper(before));
});

test("a timeline that is swapped out frees every texture and geometry of its emitters", async () => {
  const host = await openHost(oneAct(), { quality: "draft", stage: false });
  const held = () => {
    exposed(host, 3);
    return { ...host.renderer.info.memory, children: host.Sky.root.children.length };
  };
  const before = held();
  await host.Sky.setTimeline(
    parseTimeline(
      oneAct(
        { clouds: { lightning: 1 } },
        {
          emitters: {
            a: { preset: "ignition" },
            b: { preset: "rain", rate: keys([0, 0], [9, 99]) },
          },
        },
      ),
    ),
  );
  expect(held()).not.toEqual(before);
  await host.Sky.setTimeline(parseTimeline(oneAct()));
  expect(held()).toEqual(before);
});
