import { expect, test } from "vitest";
import {
  AdditiveBlending,
  InstancedMesh,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  MeshPhongMaterial,
  MeshPhysicalMaterial,
  MeshStandardMaterial,
  MeshToonMaterial,
  PlaneGeometry,
  ShaderMaterial,
  Sprite,
  SpriteMaterial,
} from "three";
import { airChunk, airUniforms } from "sky-director";
import {
  differences,
  errorOf,
  luminance,
  oneAct,
  openHost,
  steps,
  view,
} from "../../support/host.js";

/** Red air in which 5% of the light is left after 100 m, under no light at all. */
const RED_AIR = {
  key: { source: "none" },
  ambient: { intensity: 0 },
  sky: { zenithColor: [0, 0, 0], horizonColor: [0, 0, 0], band: { color: [0, 0, 0] }, stars: 0 },
  air: { sightline: 100, heightFalloff: 0, color: [1, 0, 0] },
};
const GREEN = { color: 0, emissive: 0x00ff00 };

const card = (material, metres = 100) =>
  new Mesh(new PlaneGeometry(20, 20).translate(0, 1.7, -metres), material);
const inRedAir = (options = {}, act = RED_AIR) =>
  openHost(oneAct(act, view(0, 0)), { stage: false, width: 65, height: 37, ...options });
const middleOf = (host) => host.linear(0).at(32, 18);
const fogged = [0.95, 0.05, 0].map((part) => expect.closeTo(part, 2));

function instanced() {
  const mesh = new InstancedMesh(
    new PlaneGeometry(20, 20),
    new MeshBasicMaterial({ color: 0x00ff00 }),
    1,
  );
  mesh.setMatrixAt(0, new Matrix4().makeTranslation(0, 1.7, -100));
  return mesh;
}

function sprite() {
  const made = new Sprite(new SpriteMaterial({ color: 0x00ff00 }));
  made.position.set(0, 1.7, -100);
  made.scale.setScalar(20);
  return made;
}

const ownShader = () =>
  new ShaderMaterial({
    uniforms: { ...airUniforms },
    vertexShader: `
      varying vec3 place;
      void main() {
        place = (modelViewMatrix * vec4(position, 1.0)).xyz;
        gl_Position = projectionMatrix * vec4(place, 1.0);
      }`,
    fragmentShader: `${airChunk}
      varying vec3 place;
      void main() { gl_FragColor = vec4(skyApplyAir(vec3(0.0, 1.0, 0.0), place), 1.0); }`,
  });

test("at the sightline 5% is left, on every kind of material, added at any time", async () => {
  const host = await inRedAir();
  host.linear(0);
  const lit = [
    MeshLambertMaterial,
    MeshPhongMaterial,
    MeshToonMaterial,
    MeshStandardMaterial,
    MeshPhysicalMaterial,
  ].map((Kind) => card(new Kind(GREEN)));
  host.Sky.shown.environment = false;
  for (const object of [
    ...lit,
    card(new MeshBasicMaterial({ color: 0x00ff00, transparent: true })),
    instanced(),
    sprite(),
    card(ownShader()),
  ]) {
    host.scene.add(object);
    expect(middleOf(host), object.material.type).toEqual(fogged);
    object.removeFromParent();
  }
});

test("fog: false is honoured when it changes, and an additive material is only dimmed", async () => {
  const host = await inRedAir();
  host.Sky.shown.dome = false;
  const material = new MeshBasicMaterial({ color: 0x00ff00 });
  host.scene.add(card(material));
  expect(middleOf(host)).toEqual(fogged);
  material.fog = false;
  expect(middleOf(host)).toEqual([0, 1, 0]);
  Object.assign(material, { fog: true, blending: AdditiveBlending });
  expect(middleOf(host)).toEqual([0, expect.closeTo(0.05, 3), 0]);
});

test("a material's own onBeforeCompile still runs, keeps its own program, and is given back", async () => {
  const host = await inRedAir();
  // Two functions with different text, since three keys a program by the hook's text.
  const paint = (shader, color) => {
    const line = `diffuseColor.rgb = ${color};`;
    shader.fragmentShader = shader.fragmentShader.replace("#include <color_fragment>", line);
  };
  const toBlue = (shader) => paint(shader, "vec3(0.0, 0.0, 1.0)");
  const toGreen = (shader) => paint(shader, "vec3(0.0, 1.0, 0.0)");
  const mesh = card(Object.assign(new MeshBasicMaterial(), { onBeforeCompile: toBlue }));
  host.scene.add(mesh);
  expect(middleOf(host)[2]).toBeCloseTo(0.05, 3);
  mesh.material.onBeforeCompile = toGreen;
  expect(middleOf(host)).toEqual(fogged);
  host.Sky.dispose();
  expect(Object.getOwnPropertyDescriptor(mesh.material, "onBeforeCompile").value).toBe(toGreen);
  expect(Object.hasOwn(mesh.material, "customProgramCacheKey")).toBe(false);
});

test("air begins at air.start, and thins with height by the integral of its falloff", async () => {
  const host = await inRedAir(
    {},
    { ...RED_AIR, air: { ...RED_AIR.air, start: 50, heightFalloff: 0.2 } },
  );
  host.scene.add(card(new MeshBasicMaterial({ color: 0x00ff00 })));
  expect(middleOf(host)[1]).toBeCloseTo(0.05 ** (0.5 * Math.exp(-0.2 * 1.7)), 3);
});

test("with no colour written, fog takes the sky's colour in each direction, and glows towards the key", async () => {
  const act = {
    key: { azimuth: 270, elevation: 4 },
    air: { sightline: 30, keyScatter: steps([0, 0, 1]) },
  };
  const host = await openHost(oneAct(act, view(steps([90, 270, 270]), 0)), {
    stage: false,
    width: 65,
    height: 37,
  });
  const [east, west, glowing] = [0, 1, 2].map((t) => host.linear(t).at(32, 18));
  const { exposure } = host.Sky.report(0);
  const horizonAt = (azimuth) => host.Sky.radiance(0, azimuth, 0).map((part) => part * exposure);
  expect(errorOf(east, horizonAt(90))).toBeLessThan(0.05);
  expect(errorOf(west, horizonAt(270))).toBeLessThan(0.05);
  expect(luminance(glowing)).toBeGreaterThan(1.2 * luminance(west));
});

test("aerial perspective turns a far black wall blue, with no fog", async () => {
  const host = await openHost(
    oneAct({ key: { azimuth: 180, elevation: 50 }, air: { extinction: 0 } }, view(0, 3)),
    { stage: false, width: 65, height: 37 },
  );
  const [, , blueOfSky] = middleOf(host);
  host.scene.add(
    new Mesh(
      new PlaneGeometry(9000, 9000).translate(0, 0, -4000),
      new MeshBasicMaterial({ color: 0 }),
    ),
  );
  const [red, , blue] = middleOf(host);
  expect(red).toBeGreaterThan(0.01);
  expect(blue).toBeGreaterThan(1.5 * red);
  // The sky is blue as well, so this shows that the pixel is the wall's.
  expect(blue).toBeLessThan(0.7 * blueOfSky);
});

test("fog leaves no ghost behind a light that has moved", async () => {
  const host = await openHost(
    oneAct({
      key: { azimuth: steps([330, 30]), elevation: 10 },
      air: { sightline: 60, keyScatter: 2 },
    }),
  );
  const first = host.bytes(1);
  expect(differences(host.bytes(0), first)).toBeGreaterThan(1000);
  expect(differences(host.bytes(1), first)).toBe(0);
});

test("18 km from the origin the air and the sky are as they are at it", async () => {
  const frames = [];
  for (const x of [0, 18_000.37]) {
    const host = await openHost(
      oneAct({ air: { sightline: 40, heightFalloff: 0.1 } }, view(0, 0, 45, [x, 1.7, -x])),
      { stage: false },
    );
    const mesh = card(new MeshStandardMaterial(), 25);
    mesh.position.set(x, 0, -x);
    host.scene.add(mesh);
    frames.push(host.linear(0).data);
  }
  expect(errorOf([...frames[1]], frames[0])).toBeLessThan(1e-3);
});
