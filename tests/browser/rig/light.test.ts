import { expect, test } from "vitest";
import {
  DataUtils,
  DoubleSide,
  EquirectangularReflectionMapping,
  HemisphereLight,
  LinearSRGBColorSpace,
  Mesh,
  MeshLambertMaterial,
  MeshStandardMaterial,
  PlaneGeometry,
  SphereGeometry,
  SRGBColorSpace,
  Vector3,
} from "three";
import {
  differences,
  errorOf,
  luminance,
  oneAct,
  openHost,
  steps,
  view,
} from "../../support/host.js";

const PAINTED = {
  key: { source: "none", elevation: 80 },
  sky: { zenithColor: [0.1, 0.2, 0.9], horizonColor: [0.9, 0.5, 0.1], groundAlbedo: [0, 0.05, 0] },
  air: { extinction: 0 },
};
const FROM_ABOVE = view(0, -90, 45, [0, 14, 0]);

const floor = (material) =>
  Object.assign(new Mesh(new PlaneGeometry(400, 400).rotateX(-Math.PI / 2), material), {
    receiveShadow: true,
  });
const mirror = () => new MeshStandardMaterial({ metalness: 1, roughness: 0 });

test("the three lights have their names, and only the key lights and casts", async () => {
  const { scene, Sky, linear } = await openHost(
    oneAct({
      key: { azimuth: 90, elevation: 30, intensity: 2 },
      sky: { sunProxy: { azimuth: 180, elevation: 0 } },
    }),
  );
  linear(0);
  const [key, proxy, ambient] = ["Sky_key", "Sky_sunproxy", "Sky_ambient"].map((name) =>
    scene.getObjectByName(name),
  );
  expect([
    key.intensity,
    key.castShadow,
    proxy.intensity,
    proxy.castShadow,
    ambient.intensity,
  ]).toEqual([2, true, 0, false, Sky.report(0).ambient.intensity]);
  expect(key.position.clone().normalize().toArray()).toEqual(
    Sky.key(0).direction.map((part) => expect.closeTo(part, 5)),
  );
  expect(proxy.position.clone().normalize().z).toBeCloseTo(1, 5);
});

test.each([MeshLambertMaterial, MeshStandardMaterial])(
  "grey ground gets the ambient once, and a host's own hemisphere light as well (%#)",
  async (Kind) => {
    const host = await openHost(
      oneAct({ ...PAINTED, ambient: { color: [1, 1, 1], intensity: steps([0, 2]) } }, FROM_ABOVE),
      { stage: false },
    );
    const material = new Kind();
    material.color.setScalar(0.5);
    host.scene.add(floor(material));
    const [dark, lit] = [0, 1].map((t) => host.linear(t).at(80, 45));
    // What is left with no ambient is the reflection. A standard surface gives up to 4% of its
    // diffuse light to that.
    expect(
      errorOf(
        lit.map((part, c) => part - dark[c]),
        Array(3).fill((0.5 * 2) / Math.PI),
      ),
    ).toBeLessThan(0.05);
    expect(luminance(dark)).toBeLessThan(0.02);
    host.scene.add(new HemisphereLight(0xffffff, 0, 1));
    expect((host.linear(1).at(80, 45)[0] - lit[0]) * Math.PI).toBeCloseTo(0.5, 1);
  },
);

test.each([0, 70])(
  "on the first frame a mirror floor shows the sky that the camera sees, with north at %i",
  async (north) => {
    const act = {
      key: { azimuth: 50, elevation: 20, intensity: 0 },
      ambient: { intensity: 7 },
      air: { extinction: 0 },
      sky: { disc: { intensity: 0 } },
    };
    const host = await openHost(oneAct(act, view(20, 0, 80)), { stage: false, north });
    host.scene.add(floor(mirror()));
    const frame = host.linear(0);
    for (const [x, y] of [
      [20, 5],
      [80, 10],
      [140, 20],
      [110, 30],
    ]) {
      expect(errorOf(frame.at(x, 89 - y), frame.at(x, y))).toBeLessThan(0.05);
    }
  },
);

test("a mirror ball shows the sky upright, and rougher metal shows the same sky blurred", async () => {
  const host = await openHost(oneAct(PAINTED, view(0, 0, 20, [0, 2, 8])), { stage: false });
  const ball = new Mesh(new SphereGeometry(1, 48, 24).translate(0, 2, 0), mirror());
  host.scene.add(ball);
  let contrast = Infinity;
  for (const roughness of [0, 0.3, 0.6, 0.9]) {
    ball.material.roughness = roughness;
    const frame = host.linear(0);
    const [top, foot] = [2.66, 1.34].map((y) => frame.of(new Vector3(0, y, 0.75)));
    expect(top[2]).toBeGreaterThan(top[0]);
    expect(top[2]).toBeGreaterThan(2 * foot[2]);
    expect(top[2] - foot[2]).toBeLessThan(contrast);
    contrast = top[2] - foot[2];
  }
});

test("the environment has the clouds, and not the sun's disc", async () => {
  const act = {
    key: { azimuth: 0, elevation: 25, intensity: steps([0, 3]) },
    sky: { physical: 0, disc: { radius: 5 }, aureole: { intensity: 0 } },
    clouds: { coverage: steps([0, 0.4]), emission: [3, 0, 0] },
  };
  const host = await openHost(oneAct(act, view(0, 0, 80)), { stage: false });
  host.scene.add(floor(mirror()));
  const clear = host.linear(0);
  expect(luminance(clear.at(80, 20))).toBeGreaterThan(20);
  expect(luminance(clear.at(80, 69))).toBeLessThan(1);

  const cloudy = host.linear(1);
  const isRed = (x, y) => cloudy.at(x, y)[0] > 1.5 * cloudy.at(x, y)[2];
  const pixels = Array.from({ length: 50 * 25 }, (_, i) => [i % 50, Math.floor(i / 50)]);
  expect(pixels.filter(([x, y]) => isRed(x, y)).length).toBeGreaterThan(200);
  expect(
    pixels.filter(([x, y]) => isRed(x, y) === isRed(x, 89 - y)).length / pixels.length,
  ).toBeGreaterThan(0.9);
});

test("the equirectangular bake has row 0 straight down, and a colour space to match its data", async () => {
  const { Sky } = await openHost(oneAct(PAINTED));
  const [floats, halves, bytes] = ["float", "half", "byte"].map((type) =>
    Sky.bakeEquirect({ width: 256, type }),
  );
  const last = 4 * 256 * 127;
  expect([
    floats.image.width,
    floats.image.height,
    floats.mapping,
    floats.colorSpace,
    bytes.colorSpace,
  ]).toEqual([256, 128, EquirectangularReflectionMapping, LinearSRGBColorSpace, SRGBColorSpace]);
  expect(errorOf(floats.image.data.slice(last, last + 3), PAINTED.sky.zenithColor)).toBeLessThan(
    0.01,
  );
  expect(floats.image.data[2]).toBeLessThan(0.001);
  expect(DataUtils.fromHalfFloat(halves.image.data[last + 2])).toBeCloseTo(0.9, 2);
  expect(bytes.image.data[last + 2]).toBe(243);
  expect(() => Sky.bakeEquirect({ width: 100 })).toThrow(/from 256/);
});

test("a grazing key leaves no acne on ground that casts, and a post's shadow starts at its foot", async () => {
  const host = await openHost(
    oneAct(
      {
        key: { azimuth: 90, elevation: 2, intensity: 20 },
        ambient: { intensity: 0 },
        sky: { physical: 0 },
        air: { extinction: 0 },
      },
      FROM_ABOVE,
    ),
  );
  const ground = host.scene.getObjectByName("ground");
  Object.assign(ground, {
    castShadow: true,
    material: new MeshLambertMaterial({ side: DoubleSide }),
  });
  const frame = host.linear(0);
  const open = Array.from({ length: 140 }, (_, x) => luminance(frame.at(10 + x, 75)));
  expect(Math.min(...open) / Math.max(...open)).toBeGreaterThan(0.99);
  ground.material = new MeshLambertMaterial();
  expect(luminance(host.linear(0).of(new Vector3(-2.8, 0, 0)))).toBeLessThan(0.1 * open[0]);
  expect(
    Math.min(
      ...[-1.06, -1, -0.94].map((z) => luminance(host.linear(0).of(new Vector3(-0.6, 0, z)))),
    ),
  ).toBeLessThan(0.6 * open[0]);
});

test("shadow edges hold still while the fitted region slides and turns", async () => {
  const host = await openHost(oneAct({ key: { azimuth: 130, elevation: 25 } }, FROM_ABOVE));
  const first = host.bytes(0);
  const { shadow } = host.scene.getObjectByName("Sky_key");
  const texelOfOrigin = () =>
    new Vector3().applyMatrix4(shadow.matrix).multiplyScalar(shadow.mapSize.x);
  const start = texelOfOrigin();
  host.director.shots = false;
  for (let step = 1; step < 6; step++) {
    host.camera.position.x += 0.137;
    host.camera.rotation.x += 0.05;
    expect(differences(host.bytes(0), first)).toBeGreaterThan(0);
    const { x, y } = texelOfOrigin().sub(start);
    expect([x - Math.round(x), y - Math.round(y)]).toEqual([
      expect.closeTo(0, 4),
      expect.closeTo(0, 4),
    ]);
  }
  // A region that never moved would pass as well.
  expect(texelOfOrigin().distanceTo(start)).toBeGreaterThan(2);
});
