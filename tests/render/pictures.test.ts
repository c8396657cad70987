import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import sharp from "sharp";
import { expect, test } from "vitest";
import { createSkyModel, loadTimeline } from "sky-director/core";
import {
  decode,
  ffmpeg,
  HEIGHT,
  makeFilm,
  PLAIN_LENS,
  probe,
  range,
  sceneWith,
  timesOf,
  WIDTH,
} from "./support.js";

/**
 * One part of an EXR, as ffmpeg reads it. Returns the function that gives a plane's value: planes
 * run G, B, R, A.
 */
function readExr(file, { width = WIDTH, height = HEIGHT, format = "gbrpf32le" } = {}) {
  const bytes = ffmpeg("-i", file, "-f", "rawvideo", "-pix_fmt", format, "-");
  return (x, y, plane = 0) => bytes.readFloatLE(((plane * height + y) * width + x) * 4);
}

test("a sequence holds exactly the frames asked for, each at its own time, at an odd size", async () => {
  const film = makeFilm();
  await film.render("f/a ###.png", { frames: "22-23,0-10:5", size: "129x65" });
  expect(film.list("f")).toEqual(["a 000.png", "a 005.png", "a 010.png", "a 022.png", "a 023.png"]);
  const frames = film
    .list("f")
    .map((name) => decode(film.path(`f/${name}`), { width: 129, height: 65 })[0]);
  expect(frames.map((frame) => frame.ms)).toEqual(timesOf([0, 5, 10, 22, 23]));
  expect(frames[0].at(128, 40)).toEqual([0, 0x88, 0, 255]);
});

test("a still is drawn at its exact second, between frames", async () => {
  const film = makeFilm();
  await film.render("still.jpeg", { at: 0.51 });
  expect(probe(film.path("still.jpeg"))[0].codec_name).toBe("mjpeg");
  expect(decode(film.path("still.jpeg"))[0].ms).toBe(510);
});

test("a 16-bit PNG has values that 8 bits cannot hold, and alpha in place of the sky", async () => {
  const film = makeFilm();
  film.write("slate.js", readFileSync(film.path("slate.js"), "utf8").replace("0.24620", "0.25"));
  await film.render("a.png", { at: 0, bits: 16, alpha: true });
  expect(probe(film.path("a.png"))[0].pix_fmt).toBe("rgba64be");
  const bytes = ffmpeg("-i", film.path("a.png"), "-f", "rawvideo", "-pix_fmt", "rgba64le", "-");
  const at = (x, y) => [0, 1, 2, 3].map((c) => bytes.readUInt16LE(((y * WIDTH + x) * 4 + c) * 2));
  expect(at(60, 4)[3]).toBe(0);
  expect(at(60, 40)[3]).toBe(65535);
  // sRGB of 0.25 is 35199, and the nearest 8-bit value is 35209. three rounds the curve's exponent.
  expect(Math.abs(at(60, 40)[1] - 35199)).toBeLessThan(4);
});

test("an EXR is linear half floats from before the lens, with depth in metres and a mask of the sky", async () => {
  const scene = `import * as THREE from "three";
    export default ({ scene }) => {
      const card = new THREE.Mesh(new THREE.PlaneGeometry(100, 100), new THREE.MeshBasicMaterial({ color: new THREE.Color(8, 0.25, 0), fog: false }));
      scene.add(card.translateY(-50).translateZ(-12.5));
    };`;
  const film = makeFilm(
    {
      acts: [{ name: "a", start: 0, lens: { exposure: 2 } }],
      shots: [{ start: 0, position: [0, 0, 0], elevation: 0 }],
    },
    { "scene.js": scene },
  );
  await film.render("a.exr", { at: 0, passes: ["mask", "depth"] });
  expect(execFileSync("exrheader", [film.path("a.exr")], { encoding: "utf8" })).toMatch(
    /R, 16-bit floating.*"rgba".*Z, 32-bit floating.*"depth".*sky, 16-bit floating.*"mask"/s,
  );
  const light = readExr(film.path("a.exr"));
  expect([light(60, 50, 2), light(60, 50, 0), light(60, 50, 1)]).toEqual([8, 0.25, 0]);
  expect(light(60, 5, 1)).toBeGreaterThan(0);

  // ffmpeg reads only channels that are colours, so three's loader reads the passes.
  const [{ EXRLoader }, { FloatType }] = await Promise.all([
    import("three/addons/loaders/EXRLoader.js"),
    import("three"),
  ]);
  const renamed = readFileSync(film.path("a.exr"), "latin1").replace(
    "Z\0\x02\0\0\0",
    "Y\0\x02\0\0\0",
  );
  const bytes = new Uint8Array(Buffer.from(renamed, "latin1"));
  const { data } = new EXRLoader().setDataType(FloatType).setPart(1).parse(bytes.buffer);
  const depth = (y) => data[((HEIGHT - 1 - y) * WIDTH + 60) * (data.length / WIDTH / HEIGHT)];
  expect(depth(50)).toBeCloseTo(12.5, 3);
  expect(depth(5)).toBe(1e10);
  const exrs = await import("exrs");
  const mask = exrs
    .decodeExr(readFileSync(film.path("a.exr")))
    .layers[2].getInterleavedPixels(["sky"]);
  expect([mask[5 * WIDTH + 60], mask[50 * WIDTH + 60]]).toEqual([1, 0]);
});

test("motion blur is centred, keeps the light's sum, and stops at a cut", async () => {
  const film = makeFilm({ fps: 4, shots: [{ start: 0 }, { start: 0.75 }] });
  await film.render("#.exr", { frames: "1,3", samples: 32, shutter: 360 });
  const barOf = (file) => {
    const light = readExr(film.path(file));
    const row = range(0, WIDTH).map((x) => light(x, 24));
    const sum = row.reduce((total, value) => total + value);
    return {
      peak: Math.max(...row),
      width: sum / WIDTH,
      centre: row.reduce((total, value, x) => total + value * (x + 0.5), 0) / sum / WIDTH,
    };
  };
  // The bar is 0.04 wide and moves 0.25 in a frame. A pixel is 0.008.
  expect(barOf("1.exr")).toEqual({
    peak: expect.closeTo(0.17, 1),
    width: expect.closeTo(0.04, 2),
    centre: expect.closeTo(0.25, 2),
  });
  expect(barOf("3.exr").centre).toBeCloseTo(0.75 + 0.125 / 2, 2);
});

test("samples smooth an edge", async () => {
  // With this lens, a metre is a pixel at 32 metres.
  const scene = `import * as THREE from "three";
    export default ({ scene }) => void scene.add(new THREE.Mesh(new THREE.PlaneGeometry(20.5, 20), new THREE.MeshBasicMaterial({ fog: false })).translateZ(-32));`;
  const film = makeFilm(
    { shots: [{ start: 0, position: [0, 0, 0], elevation: 0, fov: 90 }] },
    { "scene.js": scene },
  );
  await film.render("a.exr", { at: 0.5, samples: 16, shutter: 0, alpha: true });
  const light = readExr(film.path("a.exr"), { format: "gbrapf32le" });
  expect([73, 74, 75].map((x) => light(x, 30, 3))).toEqual([1, expect.closeTo(0.25, 1), 0]);
});

test("a panorama is upright, holds the sun where it stands, and leaves out the set", async () => {
  const film = makeFilm({ acts: [{ name: "a", start: 0, key: { azimuth: 180, elevation: 45 } }] });
  await film.render("sky.exr", { at: 0, view: "equirect", size: "512x256" });
  const light = readExr(film.path("sky.exr"), { width: 512, height: 256 });
  const brightest = range(0, 512 * 256).reduce((best, i) =>
    light(i, 0) > light(best, 0) ? i : best,
  );
  // East is in the middle, and south a quarter turn to its right.
  expect(Math.abs((brightest % 512) - 383.5)).toBeLessThan(2);
  expect(Math.abs(Math.floor(brightest / 512) - 63.5)).toBeLessThan(2);
  // Its light is the key's, which is nearly all that there is within a few pixels of it.
  const steradians = (Math.PI / 256) ** 2 * Math.SQRT1_2;
  const near = range(0, 100).map((i) => light(379 + (i % 10), 59 + Math.floor(i / 10)));
  const { color, intensity } = createSkyModel(await loadTimeline(film.path("timeline.json"))).key(
    0,
  );
  const irradiance = steradians * near.reduce((sum, radiance) => sum + radiance);
  expect(irradiance / (color[1] * intensity)).toBeCloseTo(1, 1);
});

test("a texture that nobody awaited is there on the first frame, however the scene names it", async () => {
  const red = await sharp({ create: { width: 2, height: 2, channels: 3, background: "red" } })
    .png()
    .toBuffer();
  const scene = `import * as THREE from "three";
    import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
    import imported from "./rouge é.png";
    export default ({ scene }: { scene: THREE.Scene }) => ["set/rouge é.png", imported, new URL("./rouge é.png", import.meta.url).href].forEach((url, i) => {
      const box = new THREE.Mesh(new RoundedBoxGeometry(), new THREE.MeshBasicMaterial({ map: new THREE.TextureLoader().load(url), fog: false }));
      scene.add(box.translateX(2 * i - 2).translateZ(-5));
    });`;
  const film = makeFilm(
    {
      scene: "set/index.ts",
      shots: [{ start: 0, position: [0, 0, 0], elevation: 0 }],
      acts: [{ name: "a", start: 0, lens: PLAIN_LENS }],
    },
    { "set/index.ts": scene, "set/rouge é.png": red },
  );
  await film.render("a.png", { at: 0 });
  const [frame] = decode(film.path("a.png"));
  expect([30, 64, 98].map((x) => frame.at(x, 32))).toEqual(Array(3).fill([255, 0, 0, 255]));
  expect(film.notes).toEqual([]);
});

test("a missing asset is named", async () => {
  const film = makeFilm({}, { "scene.js": sceneWith(`prepare: () => fetch("gone.png")`) });
  await film.render("a.png", { at: 0 });
  expect(film.notes.join()).toMatch(/404.*été 1.gone\.png/);
});
