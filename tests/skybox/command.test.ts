import { existsSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { expect, test } from "vitest";
import { loadProject } from "../../src/server/project.js";
import { folderWith, runCommand } from "../support/command.js";
import { box, bsp, flat, gltfBox, pk3 } from "./fixtures.js";

const FILES = {
  "base/pak0.pk3": pk3({
    "scripts/a.shader":
      "t/dusk {\nskyparms env/dusk 512 -\nq3map_sun 1 1 1 100 0 30\n{\nmap t/glow.tga\nblendfunc add\n}\n}\nt/lost { skyparms env/lost - - }",
    "t/glow.tga": flat(0, 0, 100),
  }),
  "base/pak1.pk3": pk3({ "maps/yard.bsp": bsp([{ name: "t/dusk" }]) }),
  "base/notes.txt": "not the sky's",
  ...box("base/env/dusk_", [200, 100, 50]),
};

async function pixelOf(path, u, v) {
  const { data, info } = await sharp(path).raw().toBuffer({ resolveWithObject: true });
  const at =
    info.channels * (Math.floor(v * info.height) * info.width + Math.floor(u * info.width));
  return [...data.subarray(at, at + 3)];
}

/** Dither and half floats move a byte by one. */
const about = (color) => color.map((byte) => expect.closeTo(byte, -0.5));

test("info lists each sky and map with what it lacks", async () => {
  const folder = folderWith(FILES);
  const { code, stdout } = await runCommand(folder, "skybox", "info", "base");
  expect(code).toBe(0);
  for (const line of [
    /t\/dusk: complete/,
    /"key": \{"azimuth":90,"elevation":30/,
    /t\/lost: nothing to draw/,
    /missing +env\/lost_up/,
    /maps\/yard\.bsp in pak1\.pk3 +t\/dusk/,
  ]) {
    expect(stdout).toMatch(line);
  }
  expect(
    JSON.parse((await runCommand(folder, "skybox", "info", "base/pak1.pk3", "--json")).stdout).maps,
  ).toEqual([{ map: "maps/yard.bsp in pak1.pk3", sky: null, missing: [] }]);
});

test("preview draws a map's sky with its own colours, and writes nothing for a bad one", async () => {
  const folder = folderWith(FILES);
  expect(
    await runCommand(folder, "skybox", "preview", "base", "--sky", "yard", "--size", "256x128"),
  ).toMatchObject({ code: 0 });
  expect(await pixelOf(join(folder, "skybox.png"), 0.3, 0.3)).toEqual(about([200, 100, 150]));
  expect(
    await runCommand(folder, "skybox", "preview", "base", "--sky", "lost", "-o", "lost.png"),
  ).toMatchObject({ code: 1, stderr: expect.stringMatching(/nothing to draw.*env\/lost_rt/) });
  expect(existsSync(join(folder, "lost.png"))).toBe(false);
});

test("debug prints the axes and draws the labelled box", async () => {
  const folder = folderWith();
  expect((await runCommand(folder, "skybox", "debug", "--size", "256x128")).stdout).toMatch(
    /_bk +\+Y +\+X +\+Z +-Z +\+X +\+Y/,
  );
  const [red, green] = await pixelOf(join(folder, "skybox-debug.png"), 0.41, 0.49);
  expect(red).toBeGreaterThan(2 * green);
});

test("a timeline's skybox from outside its folder serves only the files that it needs, and a bad one names its line", async () => {
  const timeline = (source) => ({
    version: 1,
    fps: 24,
    duration: 1,
    acts: [{ name: "a", start: 0, sky: { skybox: { name: "dusk" } } }],
    skyboxes: { dusk: { source } },
  });
  const folder = folderWith({
    ...FILES,
    "film/timeline.json": timeline("../base"),
    "film/bad.json": timeline("../base/pak9.pk3"),
  });
  const { files } = await loadProject(join(folder, "film/timeline.json"));
  expect(files).toContain(join(folder, "base/env/dusk_up.tga"));
  expect(files.filter((file) => /(base|notes\.txt)$/.test(file))).toEqual([]);
  await expect(loadProject(join(folder, "film/bad.json"))).rejects.toThrow(
    /bad\.json:\d+:\d+: skyboxes\.dusk: pak9\.pk3 cannot be read/,
  );
});

test("report probes a model without a GPU", async () => {
  const cell = { ship: { model: "ship.gltf", up: "z" }, anchor: { model: "anchor.gltf" } };
  const timeline = {
    version: 1,
    fps: 24,
    duration: 1,
    acts: [{ name: "a", start: 0 }],
    shots: [{ start: 0, position: [100, 0, 0], azimuth: 45, elevation: 0 }],
    cell,
  };
  const folder = folderWith({
    "timeline.json": timeline,
    "ship.gltf": gltfBox([1844, 1762, -130], [1974, 1987, 130]),
    "anchor.gltf": gltfBox(),
  });
  const [, ship, anchor] = JSON.parse(
    (await runCommand(folder, "report", "--probe", "--json")).stdout,
  );
  expect(ship).toMatchObject({
    centre: [2009, 0, -1874.5].map((metres) => expect.closeTo(metres)),
    angularHeight: expect.closeTo(5.6, 1),
    hiddenBy: [],
  });
  expect(anchor.hiddenBy).toEqual(["nothing to draw"]);
  expect((await runCommand(folder, "report")).stdout).toMatch(/ship +always .* in view/);
});
