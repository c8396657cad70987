import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { pathOf, urlOf } from "../../src/server/paths.js";
import { loadProject } from "../../src/server/project.js";
import { resolveLocation } from "../../src/timeline/files.js";
import { hueAt } from "../player/support.js";
import { cutShort, GREEN_KTX2, pictureOf, sceneDoing, SMALL_TIMELINE } from "../support/assets.js";
import { folderWith, ROOT, runCommand, words, writeFiles } from "../support/command.js";
import { SMALL, start } from "./support.js";

const RED = await pictureOf("#c00");
const renderStill = (cwd, ...args) =>
  runCommand(cwd, "render", ...args, ...words("--at 0 -o still.png"), ...SMALL);

test("render and check fail on a texture that is cut short, or that a tick misses", async () => {
  const folder = folderWith({
    "timeline.json": SMALL_TIMELINE,
    "scene.js": sceneDoing('box(textures.load("wall.png"));'),
    "wall.png": cutShort(RED),
  });
  expect(await renderStill(folder)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/scene.js:3:\d+: "wall.png" cannot be read: it is damaged/),
  });
  expect(existsSync(join(folder, "still.png"))).toBe(false);

  writeFiles(folder, {
    "scene.js": sceneDoing('return { tick: () => box(textures.load("gone.png")) };'),
  });
  expect(await runCommand(folder, "check", "--at", "0", ...SMALL)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/scene.js:3:\d+: "gone.png" cannot be read: there is no such/),
  });
});

test("a project under a link loads what it imports, a LUT above it, and a texture that is slow to decode", async () => {
  // The LUT turns green into blue.
  const corners = [0, 1].flatMap((b) => [0, 1].flatMap((g) => [0, 1].map((r) => `${r} ${b} ${g}`)));
  const [act] = SMALL_TIMELINE.acts;
  const folder = folderWith({
    "real/film/timeline.json": {
      ...SMALL_TIMELINE,
      acts: [{ ...act, lens: { ...act.lens, lut: { file: "../luts/show.cube" } } }],
    },
    "real/film/scene.js": sceneDoing(
      'textures.load(near); textures.load(far); ktx2.load(green, box); textures.load(new URL("near" + ".png", import.meta.url).href);',
      'import near from "./near.png"; import far from "../far.png"; import { green } from "../library/index.js";',
    ),
    "real/film/near.png": RED,
    "real/far.png": RED,
    "real/library/index.js": 'export const green = new URL("green.ktx2", import.meta.url).href;',
    "real/library/green.ktx2": GREEN_KTX2,
    "real/luts/show.cube": `LUT_3D_SIZE 2\n${corners.join("\n")}\n`,
  });
  symlinkSync(join(folder, "real"), join(folder, "link"));
  expect(await renderStill(folder, "link/film")).toMatchObject({ code: 0 });
  expect(await hueAt(join(folder, "still.png"), 0.5, 0.5)).toBe("blue");
});

test.each([
  { audio: "../" },
  { scene: "../" },
  { cell: { planet: { body: "sphere", texture: "../" } } },
])("a folder is not a file: %j", async (fields) => {
  const folder = folderWith({
    "film/timeline.json": { ...SMALL_TIMELINE, scene: undefined, ...fields },
  });
  await expect(loadProject(join(folder, "film/timeline.json"))).rejects.toThrow(
    /"\.\.\/".*it is not a file/,
  );
});

test.each([String.raw`\\nas\shows\été 1\wall.png`, String.raw`D:\shows\100% #1\wall.png`])(
  "on Windows, %s comes back from its address, and a timeline can name it",
  (path) => {
    const origin = "http://127.0.0.1:7580";
    const { pathname } = new URL(urlOf(path, true), origin);
    expect(pathOf(pathname, true)).toBe(path);
    expect(resolveLocation(path, `${origin}/C:/film/timeline.json`)).toBe(origin + pathname);
    expect(pathOf("/wall.png", true)).toBeUndefined();
  },
);

test("three needs no CommonJS entry", async () => {
  const modules = join(ROOT, "node_modules");
  const three = JSON.parse(readFileSync(join(modules, "three/package.json"), "utf8"));
  delete three.exports["."].require;
  const folder = folderWith({
    "timeline.json": { ...SMALL_TIMELINE, scene: undefined },
    "package.json": readFileSync(join(ROOT, "package.json")),
    "node_modules/three/package.json": three,
    "node_modules/three/build/three.module.js": "// This one.",
  });
  cpSync(join(ROOT, "dist"), join(folder, "dist"), { recursive: true });
  for (const name of readdirSync(modules).filter((each) => each !== "three")) {
    symlinkSync(join(modules, name), join(folder, "node_modules", name));
  }
  const play = start(process.execPath, words("dist/cli.js play --no-open --port 0"), {
    cwd: folder,
  });
  await play.until(/http:/);
  const response = await fetch(`${play.printed.stdout.trim()}_sky/three/three.module.js`);
  expect(await response.text()).toBe("// This one.");
});
