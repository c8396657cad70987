import {
  BackSide,
  BoxGeometry,
  BufferGeometry,
  CylinderGeometry,
  DataTexture,
  Group,
  Mesh,
  MeshBasicMaterial,
  MeshStandardMaterial,
  Object3D,
  OrthographicCamera,
  PerspectiveCamera,
  PlaneGeometry,
  Points,
  PointsMaterial,
  ShaderMaterial,
  Vector3,
} from "three";
import { Reflector } from "three/addons/objects/Reflector.js";
import { describe, expect, test, vi } from "vitest";
import { parseTimeline } from "sky-director";
import { gltfBox } from "../skybox/fixtures.js";
import { differences, directionOf, luminance, oneAct, openHost } from "../support/host.js";

const SIZE = 96;
const MIDDLE = SIZE / 2;
const night = (moon = {}, rest = {}) => ({
  key: { source: "moon", azimuth: 0, elevation: 30 },
  air: { extinction: 0 },
  ...rest,
  sky: { physical: 0, milkyWay: 0, moon: { radius: 2, ...moon }, ...rest.sky },
});
const aimed = (azimuth, elevation, fov, position = [0, 2, 0]) => ({
  shots: [{ start: 0, position, azimuth, elevation, fov }],
});
const open = (written, options) =>
  openHost(written, {
    width: SIZE,
    height: SIZE,
    stage: false,
    quality: "draft",
    camera: new PerspectiveCamera(45, 1, 0.1, 100),
    ...options,
  });
const column = (frame, x = MIDDLE) => Array.from({ length: SIZE }, (_, y) => frame.at(x, y));
const isRed = ([r, g]) => r > 0.9 && g < 0.1;

describe("the moon", () => {
  test("is an emissive sphere 9 km from the camera, of its angular radius, beyond any far plane", async () => {
    const { scene, camera, linear } = await open(
      oneAct(night(), aimed(0, 30, 8, [32532, 97, -34561])),
    );
    const lit = column(linear(0)).filter((pixel) => luminance(pixel) > 0.15).length;
    const moon = scene.getObjectByName("Sky_moon");
    expect(moon).toMatchObject({
      geometry: { type: "SphereGeometry" },
      material: { isMeshStandardMaterial: true },
    });
    expect(moon.material.emissive.r).toBeGreaterThan(1);
    expect(moon.getWorldPosition(new Vector3()).sub(camera.position).toArray()).toEqual(
      directionOf(0, 30).map((part) => expect.closeTo(9000 * part)),
    );
    expect(Math.abs(lit - SIZE / 2)).toBeLessThanOrEqual(2);
  });

  test("turns its lit limb to the sun proxy", async () => {
    for (const side of [-1, 1]) {
      const { linear } = await open(
        oneAct(
          night({ phase: 0.25 }, { sky: { sunProxy: { azimuth: 90 * side, elevation: -20 } } }),
          aimed(0, 30, 8),
        ),
      );
      const { at } = linear(0);
      expect(luminance(at(MIDDLE + 15 * side, MIDDLE))).toBeGreaterThan(
        8 * luminance(at(MIDDLE - 15 * side, MIDDLE)),
      );
    }
  });

  test("hides the stars when new, and by day leaves the sky in front of its dark side", async () => {
    const brightest = async (brightness) => {
      const starry = { sky: { starBrightness: 30, sunProxy: { elevation: -30 } } };
      const act = night({ phase: 0, radius: 30, brightness }, starry);
      const { linear } = await open(oneAct(act, aimed(0, 30, 30)));
      return Math.max(...linear(0).data.filter((_, i) => i % 4 === 1));
    };
    expect(await brightest(0)).toBeGreaterThan(10 * (await brightest(1)));
    const middle = async (brightness) => {
      const moon = { azimuth: 0, elevation: 30, radius: 2, phase: 0, brightness };
      const { linear } = await open(oneAct({ sky: { moon } }, aimed(0, 30, 8)));
      return linear(0).at(MIDDLE, MIDDLE);
    };
    expect(await middle(1)).toEqual((await middle(0)).map((value) => expect.closeTo(value, 2)));
  });

  test("is cut by the horizon, takes at most skyDistance of air, and hides behind an overcast", async () => {
    const low = (await open(oneAct(night({ elevation: 0 }), aimed(0, 0, 8)))).linear(0);
    expect(luminance(low.at(MIDDLE, MIDDLE - 10))).toBeGreaterThan(
      10 * luminance(low.at(MIDDLE, MIDDLE + 10)),
    );
    const face = async (rest) => {
      const { linear, Sky } = await open(oneAct(night({}, rest), aimed(0, 30, 8)));
      return { light: linear(0).at(MIDDLE, MIDDLE + 12)[1], probe: (await Sky.cell.probe())[0] };
    };
    const clear = await face({});
    const misty = await face({
      air: {
        extinction: 0.001,
        heightFalloff: 0,
        skyDistance: 1000,
        color: [0, 0, 0],
        keyScatter: 0,
      },
    });
    expect([misty.light / clear.light, misty.probe.throughAir]).toEqual([
      expect.closeTo(Math.exp(-1)),
      expect.closeTo(Math.exp(-1)),
    ]);
    const overcast = await face({ clouds: { coverage: 1, density: 3 } });
    expect(overcast.light).toBeLessThan(clear.light / 10);
    expect([clear.probe.hiddenBy, overcast.probe.hiddenBy]).toEqual([[], ["hidden by cloud"]]);
  });

  test("shows in a Reflector and in a picture of the whole sky, but not in the environment", async () => {
    const { scene, linear, Sky } = await open(oneAct(night(), aimed(0, -30, 8)));
    scene.add(
      new Reflector(new PlaneGeometry(50, 50), {
        textureWidth: SIZE,
        textureHeight: SIZE,
        multisample: 0,
      }).rotateX(-Math.PI / 2),
    );
    const { at } = linear(0);
    expect(luminance(at(MIDDLE, MIDDLE - 12))).toBeGreaterThan(10 * luminance(at(4, 4)));
    const towardsMoon = (discs) =>
      Sky.bakeEquirect({ width: 360, discs }).image.data[4 * (120 * 360 + 90)];
    expect(towardsMoon(true)).toBeGreaterThan(10 * towardsMoon(false));
  });
});

describe("a mesh", () => {
  const FOG = { sky: { physical: 0 }, air: { sightline: 20 } };
  const BEARING = (Math.atan2(1909, 1874.5) * 180) / Math.PI;
  const ship = (material = new MeshStandardMaterial({ color: 0xff0000 })) =>
    new Mesh(new BoxGeometry(130, 225, 260).translate(1909, 1874.5, 0), material);

  test.each([
    ["plain", {}],
    ["logarithmic", { logarithmicDepthBuffer: true }],
    ["reversed", { reversedDepthBuffer: true }],
  ])(
    "keeps its authored place and size in thick fog, far from the origin, behind the world (%s depth)",
    async (_depth, rendererOptions) => {
      const camera = new PerspectiveCamera(45, 1, 0.1, 5000);
      const { Sky, scene, linear } = await open(
        oneAct(FOG, aimed(BEARING, 0, 16, [32532, 97, -34561])),
        { camera, rendererOptions },
      );
      scene.add(new Group().translateX(500).rotateY(1).add(camera));
      await Sky.cell.add(ship(), { name: "ship", up: "z" });
      await Sky.cell.add(
        new Mesh(
          new CylinderGeometry(10_000, 10_000, 2000, 64, 1, true),
          new MeshBasicMaterial({ color: 0x00ff00, side: BackSide }),
        ),
        { name: "band" },
      );
      const pixels = column(linear(0));
      // The near corner stands 125 m closer than the middle, so 5.6 degrees shows as 5.8.
      const heightDeg = (pixels.filter(isRed).length * 16) / SIZE;
      expect(Math.abs(heightDeg - 5.8)).toBeLessThan(0.19);
      expect(pixels[MIDDLE - 25]).toEqual([0, 1, 0].map((value) => expect.closeTo(value)));
      const [, shipProbe, bandProbe] = await Sky.cell.probe();
      expect(shipProbe).toMatchObject({
        name: "ship",
        centre: [34441, 97, -36435.5].map((metres) => expect.closeTo(metres, 1)),
        angularHeight: expect.closeTo(5.6, 1),
        hiddenBy: [],
      });
      expect(bandProbe).toMatchObject({ angularWidth: 360, hiddenBy: [] });

      const wall = new Mesh(
        new PlaneGeometry(50, 50).translate(0, 0, -4900).scale(10, 10, 1),
        new MeshBasicMaterial({ color: 0x0000ff, fog: false }),
      );
      camera.add(wall);
      expect(linear(0).at(MIDDLE, MIDDLE)).toEqual([0, 0, 1]);
    },
  );

  test("comes from a glTF file, and one with nothing to draw is reported and skipped", async () => {
    const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
    const url = (text) => URL.createObjectURL(new Blob([text]));
    const cell = {
      ship: { model: url(gltfBox([1844, 1762, -130], [1974, 1987, 130])), up: "z" },
      anchor: { model: url(gltfBox()) },
    };
    const { Sky, linear } = await open(oneAct(FOG, { ...aimed(BEARING, 0, 16), cell }));
    await Sky.cell.add(new Object3D(), { name: "physics" });
    expect(isRed(linear(0).at(MIDDLE, MIDDLE))).toBe(true);
    expect((await Sky.cell.probe()).slice(2).map(({ hiddenBy }) => hiddenBy)).toEqual([
      ["nothing to draw"],
      ["nothing to draw"],
    ]);
    expect(warn.mock.calls.join()).toMatch(/"anchor".*nothing to draw.*"physics"/);
    warn.mockRestore();
    await expect(
      Sky.setTimeline(parseTimeline(oneAct(FOG, { cell: { ship: { model: url("<html>") } } }))),
    ).rejects.toThrow(/cell\.ship\.model: The model .* cannot be read/);
    expect(isRed(linear(0).at(MIDDLE, MIDDLE))).toBe(true);
  });

  test("follows the timeline's entry of its name: its arc, window, opacity, luminosity, cap and fog", async () => {
    const act = {
      ...FOG,
      air: { ...FOG.air, color: [0, 0, 0], keyScatter: 0 },
      sky: {
        physical: 0,
        dayFraction: [
          { t: 0, value: 0 },
          { t: 10, value: 1 },
        ],
      },
    };
    const entry = {
      up: "z",
      begin: 0,
      end: 0.8,
      beginAngle: 90,
      endAngle: 90,
      luminosity: 8,
      maxBrightness: [
        { t: 1, value: 99 },
        { t: 2, value: 3 },
      ],
      opacity: [
        { day: 0.2, value: 1 },
        { day: 0.4, value: 0.5 },
        { day: 0.9, value: 1 },
      ],
    };
    const written = (more) =>
      oneAct(act, { ...aimed(BEARING + 90, 0, 16), cell: { ship: { ...entry, ...more } } });
    const { Sky, linear, programIds } = await open(written());
    await Sky.cell.add(Object.assign(ship(), { name: "ship" }));
    const red = (t) => linear(t).at(MIDDLE, MIDDLE)[0];
    expect(red(9)).toBeCloseTo(0);
    const programs = programIds();
    expect([1, 2, 4].map(red)).toEqual([8, 3, 1.5].map((value) => expect.closeTo(value)));
    expect(programIds()).toEqual(programs);
    await Sky.setTimeline(parseTimeline(written({ fog: true })));
    expect(red(1)).toBeCloseTo(0);
    expect((await Sky.cell.probe())[1].hiddenBy).toEqual(["hidden by air"]);
  });

  test("can be points or a host's shader, is in the environment, and is given back as it was", async () => {
    const { Sky, scene, linear } = await open(oneAct(FOG, aimed(BEARING, 0, 16)));
    const material = new ShaderMaterial({
      vertexShader:
        "void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }",
      fragmentShader: "void main() { gl_FragColor = vec4(1.0, 0.0, 0.0, 1.0); }",
    });
    const mesh = ship(material);
    scene.add(mesh);
    const remove = await Sky.cell.add(mesh, { up: "z" });
    await Sky.cell.add(
      new Points(
        new BufferGeometry().setFromPoints([
          new Vector3(...directionOf(BEARING, 6)).multiplyScalar(1e7),
        ]),
        new PointsMaterial({ color: 0xff0000, size: 5, sizeAttenuation: false }),
      ),
    );
    expect([MIDDLE, 12].map((y) => isRed(linear(0).at(MIDDLE, y)))).toEqual([true, true]);
    expect(isRed(Sky.bakeEquirect({ width: 360 }).image.data.slice(4 * (90 * 360 + 135)))).toBe(
      true,
    );
    remove();
    expect(mesh).toMatchObject({ parent: scene, material, frustumCulled: true, renderOrder: 0 });
    await expect(Sky.cell.add(mesh, { begn: 1 })).rejects.toThrow(/Did you mean "begin"/);
  });

  test("scrolls its texture by film time, and leaves the host's alone", async () => {
    const { Sky, linear } = await open(oneAct(FOG, aimed(0, 0, 16)));
    const map = Object.assign(
      new DataTexture(Uint8Array.of(255, 0, 0, 255, 0, 255, 0, 255), 2, 1),
      { needsUpdate: true },
    );
    await Sky.cell.add(
      new Mesh(
        new PlaneGeometry(1000, 1000).translate(250, 0, -5000),
        new MeshBasicMaterial({ map }),
      ),
      { scroll: [-0.25, 0] },
    );
    expect([0, 2, 4].map((t) => isRed(linear(t).at(MIDDLE, MIDDLE)))).toEqual([true, false, true]);
    expect(map.offset.x).toBe(0);
  });
});

test("bodies stand where the probe says, after a seek too, for any camera and north", async () => {
  const cell = {
    sun: {
      body: "disc",
      radius: 3,
      color: [1, 0, 0],
      axis: "north",
      begin: 0,
      end: 1,
      beginAngle: 0,
      endAngle: 180,
    },
    planet: { body: "sphere", azimuth: 80, elevation: 40, radius: 5 },
    veil: { body: "band", elevation: 20, height: 10, scroll: [-0.013, 0.013] },
  };
  const act = night(
    { brightness: 0 },
    {
      sky: {
        stars: 0,
        dayFraction: [
          { t: 0, value: 0 },
          { t: 10, value: 1 },
        ],
      },
    },
  );
  const { Sky, linear, bytes } = await open(oneAct(act, { ...aimed(90, 30, 60), cell }), {
    north: 40,
    metresPerUnit: 0.01,
  });
  const frame = linear(2.5);
  const [, sun] = await Sky.cell.probe();
  expect(sun).toMatchObject({ azimuth: expect.closeTo(90), elevation: expect.closeTo(45) });
  expect(isRed(frame.of(new Vector3(...sun.centre)))).toBe(true);
  const first = bytes(2.5);
  expect(differences(bytes(9), first)).toBeGreaterThan(100);
  expect(differences(bytes(2.5), first)).toBe(0);
  const flat = await open(oneAct(act, { ...aimed(90, 45, 60), cell }), {
    camera: new OrthographicCamera(-1, 1, 1, -1, 0.1, 10),
  });
  expect(isRed(flat.linear(2.5).at(MIDDLE, MIDDLE))).toBe(true);
});
