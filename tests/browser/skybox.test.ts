import { CubeTextureLoader, Mesh, MeshStandardMaterial, SphereGeometry, Vector3 } from "three";
import { EXRExporter } from "three/addons/exporters/EXRExporter.js";
import { describe, expect, test } from "vitest";
import { parseTimeline } from "sky-director";
import { SkyboxLoader } from "sky-director/skybox";
import { box, bytesOf, CUBE, dropped, flat, ktx, pk3, QUAKE, tga } from "../skybox/fixtures.js";
import { differences, oneAct, openHost } from "../support/host.js";

const CLEAR = { sky: { physical: 0 }, air: { extinction: 0 } };
const srgbByte = (light) =>
  255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * light ** (1 / 2.4) - 0.055);
/** Eight-bit filtering moves a byte by one or so. */
const about = (color) => color.map((byte) => expect.closeTo(byte, -0.6));
const script = (parms, ...stages) =>
  `s {\nskyparms ${parms}\n${stages.map((stage) => `{\n${stage}\n}\n`).join("")}}`;

async function openSky(written = oneAct(CLEAR)) {
  const host = await openHost(written, {
    width: 15,
    height: 15,
    stage: false,
    quality: "draft",
  });
  const { camera, director, Sky, linear } = host;
  director.shots = false;
  Sky.shown.environment = false;
  Object.assign(camera, { fov: 0.2 }).updateProjectionMatrix();
  const light = (direction, t = 0) => {
    camera.lookAt(new Vector3(...direction).add(camera.position));
    return linear(t).at(7, 7);
  };
  return {
    ...host,
    loader: new SkyboxLoader(Sky),
    light,
    srgbTowards: (direction, t) => light(direction, t).map(srgbByte),
  };
}

const FACE_TABLE = [
  [[1, 0, 0], "rt", 0.5, 0.5],
  [[1, 0.25, -0.5], "rt", 0.25, 0.375],
  [[-1, 0.25, -0.5], "lf", 0.75, 0.375],
  [[-1, -0.6, 0.2], "lf", 0.4, 0.8],
  [[0.5, 0.25, -1], "bk", 0.75, 0.375],
  [[-0.8, -0.4, -1], "bk", 0.1, 0.7],
  [[0.5, 0.25, 1], "ft", 0.25, 0.375],
  [[-0.3, 0.9, 1], "ft", 0.65, 0.05],
  [[0.5, 1, -0.25], "up", 0.375, 0.75],
  [[-0.6, 1, 0.2], "up", 0.6, 0.2],
  [[0.5, -1, -0.25], "dn", 0.375, 0.25],
  [[-0.4, -1, -0.8], "dn", 0.1, 0.7],
];

/** A direction, then (s, t) for Quake at 512, Quake at 2048, and Warfork. */
const CLOUD_TABLE = [
  [[0, 1, 0], 1.5708, 1.5708, 1.5708, 1.5708, 0.5, 0.5],
  [[1, 0, 0], 1.09491, 1.5708, 0.72973, 1.5708, 0.22757, 0.5],
  [[-1, 0, 0], 2.04668, 1.5708, 2.41186, 1.5708, 0.77243, 0.5],
  [[0, 0, -1], 1.5708, 1.09491, 1.5708, 0.72973, 0.5, 0.22757],
  [[0, 0, 1], 1.5708, 2.04668, 1.5708, 2.41186, 0.5, 0.77243],
  [[1, 1, 0], 1.46507, 1.5708, 1.27628, 1.5708, 0.44035, 0.5],
  [[0, 1, -1], 1.5708, 1.46507, 1.5708, 1.27628, 0.5, 0.44035],
  [[1, 1, -1], 1.46974, 1.46974, 1.3056, 1.3056, 0.44276, 0.44276],
  [[-1, 0.25, -0.5], 1.83894, 1.43794, 2.13636, 1.29954, 0.65368, 0.42316],
  [[0.25, 1, 0.5], 1.54348, 1.62545, 1.49135, 1.7302, 0.48461, 0.53078],
  [[-0.75, 0.5, 1], 1.70184, 1.74591, 1.87508, 1.98174, 0.57487, 0.59983],
  [[1, -0.25, -0.5], 0.92284, 1.26424, 0.66021, 1.1648, 0.13204, 0.31602],
];

describe("on rendered pixels", () => {
  const ruler = (face) => (u, v) => [255 * u, 255 * v, 40 * QUAKE.indexOf(face)];

  test.each([
    ["Quake", QUAKE],
    ["Warfork", CUBE],
  ])("the face table holds for %s's set", async (_, faces) => {
    const { loader, srgbTowards } = await openSky();
    // Warfork's faces are Quake's, transposed, flipped or turned.
    const second = {
      px: (u, v) => ruler("rt")(v, u),
      py: (u, v) => ruler("bk")(u, 1 - v),
      nx: (u, v) => ruler("lf")(1 - v, 1 - u),
      ny: (u, v) => ruler("ft")(1 - u, v),
      pz: (u, v) => ruler("up")(v, u),
      nz: (u, v) => ruler("dn")(v, u),
    };
    const files = faces.map((face, i) => [
      `a_${face}.tga`,
      tga(32, second[face] ?? ruler(face), { height: 32 - i, rle: i % 2 === 0 }),
    ]);
    await loader.load(dropped(Object.fromEntries(files)));
    for (const [direction, face, u, v] of FACE_TABLE) {
      expect(srgbTowards(direction), String(direction)).toEqual(about(ruler(face)(u, v)));
    }
  });

  test("faces named only px to nz lie as three's own cube map does", async () => {
    const { loader, srgbTowards, scene, Sky } = await openSky();
    const names = ["px", "nx", "py", "ny", "pz", "nz"];
    const pictures = await Promise.all(
      QUAKE.map((face) => {
        const canvas = new OffscreenCanvas(32, 32);
        const pixels = Array.from({ length: 32 * 32 }, (_, i) => [
          ...ruler(face)((i % 32) / 32, Math.floor(i / 32) / 32),
          255,
        ]);
        const image = new ImageData(Uint8ClampedArray.from(pixels.flat()), 32);
        canvas.getContext("2d").putImageData(image, 0, 0);
        return canvas.convertToBlob();
      }),
    );
    const look = () => FACE_TABLE.map(([direction]) => srgbTowards(direction));
    Sky.shown.dome = false;
    const urls = pictures.map((picture) => URL.createObjectURL(picture));
    scene.background = await new CubeTextureLoader().loadAsync(urls);
    const inThree = look();
    scene.background = null;
    await loader.load(pictures.map((picture, i) => new File([picture], `${names[i]}.png`)));
    expect(look()).toEqual(inThree.map(about));
    expect(new Set(inThree.map(([, , blue]) => Math.round(blue / 40))).size).toBe(6);
  });

  test.each([
    [1, "512", undefined],
    [3, "-", undefined],
    [5, "-", "warfork"],
  ])("the cloud table holds in column %d", async (column, height, engine) => {
    const { loader, srgbTowards } = await openSky();
    for (const [axis, scale] of [
      [0, 1],
      [1, 1],
      [0, 32],
      [1, 32],
    ]) {
      // The coordinate is written as an angle, which has no seam where the picture repeats.
      const dial = tga(64, (...st) =>
        [Math.cos, Math.sin, () => 0].map((wave) => 127.5 + 127 * wave(2 * Math.PI * st[axis])),
      );
      await loader.load(
        dropped({
          "a.shader": script(`- ${height} -`, `map dial.tga\ntcMod scale ${scale} ${scale}`),
          "dial.tga": dial,
        }),
        { engine },
      );
      for (const row of CLOUD_TABLE) {
        const [cos, sin] = srgbTowards(row[0]).map((byte) => byte - 127.5);
        const apart = Math.atan2(sin, cos) / (2 * Math.PI) - scale * row[column + axis];
        // At a scale of 32 this is 0.0003 of a repeat.
        expect(Math.abs(apart - Math.round(apart)), String(row[0])).toBeLessThan(0.01);
      }
    }
  });

  test("layers blend as stored values over the box, spare the bottom face, and can be hidden by name", async () => {
    const { loader, srgbTowards, scene } = await openSky();
    const files = {
      ...box("e_", [100, 100, 100]),
      "c.tga": flat(200, 100, 0, 51),
      "d.tga": flat(0, 0, 77),
    };
    for (const [stages, expected] of [
      [["map c"], [200, 100, 0]],
      [
        ["map c\nblendfunc add", "map c\nblendfunc filter"],
        [200, 78, 0],
      ],
      [["map c\nblendfunc blend"], [120, 100, 80]],
      [["map c\nalphaFunc GE128"], [100, 100, 100]],
      [
        [
          "map $whiteimage\nrgbGen const 1 0.5 0\nalphaGen wave sawtooth 0 1 0 0.25\nblendfunc blend",
        ],
        [177.5, 114, 50],
      ],
      [["animMap 1.5 c d"], [0, 0, 77]],
    ]) {
      await loader.load(dropped({ ...files, "a.shader": script("e 512 -", ...stages) }));
      expect(srgbTowards([1, 0.2, 0], 2), stages.join()).toEqual(about(expected));
    }
    expect(srgbTowards([0, -1, 0.1])).toEqual(about([100, 100, 100]));
    scene.getObjectByName("skybox_cloud_0").visible = false;
    expect(srgbTowards([1, 0.2, 0])).toEqual(about([100, 100, 100]));
  });

  test("a scrolling sky is the same from either side", async () => {
    const { loader, bytes, camera } = await openSky(oneAct(CLEAR, { duration: 40_000 }));
    Object.assign(camera, { fov: 90 }).updateProjectionMatrix();
    await loader.load(
      dropped({
        "a.shader": script("- - -", "map c\ntcMod scroll 0.125 0"),
        "c.tga": tga(16, ruler("rt")),
      }),
    );
    const first = bytes(3);
    expect(differences(bytes(9), first)).toBeGreaterThan(100);
    expect([differences(bytes(3), first), differences(bytes(36_003), first)]).toEqual([0, 0]);
  });

  test("the sky stands at its height in the fog", async () => {
    const { loader, srgbTowards } = await openSky(
      oneAct({
        ...CLEAR,
        air: { start: 700, sightline: 500, heightFalloff: 0, color: [0, 0, 1], keyScatter: 0 },
      }),
    );
    await loader.load(dropped({ ...box("e_"), "a.shader": script("e 512 -") }));
    expect(srgbTowards([1, 0.2, 0])).toEqual(about([200, 100, 50]));
    await loader.load(dropped({ ...box("e_"), "a.shader": script("e 1500 -") }));
    expect(srgbTowards([1, 0.2, 0])[2]).toBeGreaterThan(250);
  });
});

async function encoded(type) {
  const canvas = new OffscreenCanvas(64, 32);
  const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "#0000ff" });
  pen.fillRect(0, 0, 64, 32);
  Object.assign(pen, { fillStyle: "#ff0000" }).fillRect(32, 0, 32, 16);
  return new Uint8Array(await (await canvas.convertToBlob({ type, quality: 1 })).arrayBuffer());
}

test("a panorama of each format is upright, in three's layout, and keeps its range", async () => {
  const { loader, light, Sky } = await openSky();
  const rgbe = Array.from({ length: 8 }, (_, i) =>
    i === 2 || i === 3 ? [128, 0, 0, 131] : [0, 0, 128, 129],
  ).flat();
  const blue = [0x0000f802, 0];
  const files = {
    "a.png": await encoded("image/png"),
    "jpeg-really.tga": await encoded("image/jpeg"),
    "a.ktx": ktx(16, 8, [blue, blue, [0xf8000002, 0], [0xf8000002, 0], blue, blue, blue, blue]),
    "a.hdr": Uint8Array.from([
      ...bytesOf("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n"),
      ...rgbe,
    ]),
  };
  const check = (name) => {
    expect(light([0, 1, 1]), name).toEqual(
      [/hdr|exr/.test(name) ? 4 : 1, 0, 0].map((value) => expect.closeTo(value, 0.5)),
    );
    for (const direction of [
      [0, -1, 1],
      [0, 1, -1],
    ]) {
      expect(light(direction), name).toEqual([0, 0, 1].map((value) => expect.closeTo(value, 0.5)));
    }
  };
  // Every file shows the same picture, so a black box takes the place of the last one first.
  const show = async (name, bytes) => {
    await loader.load(dropped(box("black_", [0, 0, 0])));
    expect(Math.max(...light([0, 1, 1]))).toBeLessThan(0.1);
    await loader.load(dropped({ [name]: bytes }));
  };
  for (const [name, bytes] of Object.entries(files)) {
    await show(name, bytes);
    check(name);
  }
  await show("a.exr", await new EXRExporter().parse(Sky.bakeEquirect({ width: 256 })));
  check("a.exr");
});

test("a bad load leaves the sky that was showing, and a good one frees it", async () => {
  const { loader, srgbTowards, renderer } = await openSky();
  const dome = srgbTowards([1, 0.2, 0]);
  const bare = renderer.info.memory.textures;
  await loader.load(dropped(box("a_")));
  srgbTowards([1, 0.2, 0]);
  const huge = flat(0, 0, 0).fill(255, 12, 16);
  const cut = async (type) => (await encoded(type)).slice(0, -40);
  for (const [files, message] of [
    [{ "a.pk3": pk3(box("b_")).slice(0, -30) }, /a\.pk3 is cut short/],
    [
      { ...box("b_"), "b_up.tga": flat(1, 2, 3).slice(0, -1) },
      /b_up\.tga cannot be read: it is cut short/,
    ],
    [{ "a.tga": huge }, /65535 by 65535 pixels/],
    [{ "a.png": await cut("image/png") }, /a\.png cannot be read: it is damaged or cut short/],
    [{ "a.jpg": await cut("image/jpeg") }, /a\.jpg cannot be read: it is damaged or cut short/],
    [
      { "a.hdr": bytesOf("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\nabcd") },
      /a\.hdr cannot be read/,
    ],
    [{ "a.shader": script("../e - -") }, /leaves its root/],
  ]) {
    await expect(loader.load(dropped(files))).rejects.toThrow(message);
    expect(srgbTowards([1, 0.2, 0])).toEqual(about([200, 100, 50]));
  }
  expect(await loader.load(dropped(box("b_", [9, 99, 199], QUAKE.slice(0, 5))))).toMatchObject({
    name: "b",
    missingFaces: ["dn"],
  });
  expect(srgbTowards([1, 0.2, 0])).toEqual(about([9, 99, 199]));
  expect(renderer.info.memory.textures).toBe(bare + 6);
  expect([loader.toggle(), srgbTowards([1, 0.2, 0]), loader.toggle()]).toEqual([false, dome, true]);
  loader.dispose();
  expect([loader.describe(), srgbTowards([1, 0.2, 0]), renderer.info.memory.textures]).toEqual([
    null,
    dome,
    bare,
  ]);
});

test("a sky can be turned, confined to a layer, and outlasts a new timeline", async () => {
  const { loader, srgbTowards, camera, Sky } = await openSky();
  const dome = srgbTowards([0.8, 0.1, -1]);
  loader.loadDebug({ layer: 3 });
  expect(srgbTowards([0.8, 0.1, -1])).toEqual(dome);
  camera.layers.set(3);
  expect(srgbTowards([0.8, 0.1, -1])).toEqual(about([0x2f, 0x8f, 0x46]));
  loader.rotation = 90;
  await Sky.setTimeline(parseTimeline(oneAct(CLEAR)));
  expect(srgbTowards([1, 0.1, 0.8])).toEqual(about([0x2f, 0x8f, 0x46]));
});

test("acts fade to a skybox, between two and back, in a mirror too, and compile nothing on the way", async () => {
  const url = (color) => `${URL.createObjectURL(new Blob([pk3(box("e_", color))]))}#a.pk3`;
  const acts = ["none", "red", "blue", "none"].map((name, i) => ({
    name: `act${i}`,
    start: 2 * i,
    blend: 1,
    air: CLEAR.air,
    sky: { physical: 0, skybox: { name } },
  }));
  const { light, Sky, scene, programIds } = await openSky({
    ...oneAct(),
    acts,
    skyboxes: {
      red: { source: url([255, 0, 0]) },
      blue: { source: url([0, 0, 255]), intensity: 2 },
    },
  });
  Sky.shown.environment = true;
  scene.add(
    new Mesh(
      new SphereGeometry(1).translate(0, 0, -5),
      new MeshStandardMaterial({ metalness: 1, roughness: 0 }),
    ),
  );
  const dome = light([1, 0.2, 0]);
  light([0, 0, -1]);
  const programs = programIds();
  const near = (color) => color.map((value) => expect.closeTo(value, 2));
  expect(light([1, 0.2, 0], 2.5)).toEqual(near([(1 + dome[0]) / 2, dome[1] / 2, dome[2] / 2]));
  expect(light([1, 0.2, 0], 4.25)).toEqual(near([0.75, 0, 0.5]));
  expect(light([0, 0.02, -1], 3.5)).toEqual([1, 0, 0].map((value) => expect.closeTo(value, 1)));
  expect(light([1, 0.2, 0], 7)).toEqual(dome);
  expect(programIds()).toEqual(programs);
});
