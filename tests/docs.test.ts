import { execFileSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { build } from "esbuild";
import sharp from "sharp";
import { preview } from "vite";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { parseTimeline } from "sky-director/core";
import { launchBrowser } from "../src/server/browser.js";
import { folderWith, ROOT, runCommand, writeFiles } from "./support/command.js";

const PAGES = [
  "README.md",
  ...readdirSync(join(ROOT, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const textOf = (page) => readFileSync(join(ROOT, page), "utf8");

function blocksIn(...languages) {
  return PAGES.flatMap((page) =>
    [...textOf(page).matchAll(/^```(\w+)\n([^]*?)^```/gm)].flatMap(({ 1: language, 2: code }, i) =>
      languages.includes(language) ? [{ name: `${page}, block ${i + 1}`, code }] : [],
    ),
  );
}

const SMALLEST = { version: 1, fps: 24, duration: 10, acts: [{ name: "day", start: 0 }] };
const project = folderWith({ "timeline.json": SMALLEST });
mkdirSync(join(project, "node_modules"));
symlinkSync(ROOT, join(project, "node_modules/sky-director"), "junction");

test("every link leads to a file and a heading, and the README's picture is under 400 kB", () => {
  const anchorsOf = (path) =>
    [...readFileSync(path, "utf8").matchAll(/^#+ (.+)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = PAGES.flatMap((page) =>
    [...textOf(page).matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]+))?\)/g)]
      .filter(([, file, anchor]) => {
        const path = file ? join(ROOT, dirname(page), file) : join(ROOT, page);
        return !existsSync(path) || (anchor && !anchorsOf(path).includes(anchor));
      })
      .map(([link]) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
  expect(statSync(join(ROOT, /!\[.*?\]\((.+?)\)/.exec(textOf("README.md"))[1])).size).toBeLessThan(
    400_000,
  );
});

test.each(blocksIn("json"))("the timeline in $name loads", ({ code }) => {
  // A block is a whole timeline, some of its fields, or some of an act's.
  const written = JSON.parse(code.trim().startsWith("{") ? code : `{${code}}`);
  const isAct = ["key", "sky", "air", "clouds", "lens"].some((group) => group in written);
  const rest = isAct ? { acts: [{ ...SMALLEST.acts[0], ...written }] } : written;
  const whole = { ...SMALLEST, duration: 100, cues: { FLASH: 1, BLAST: 2 }, ...rest };
  expect(() => parseTimeline(whole)).not.toThrow();
});

test("every command in the docs exists, with every option that it is given", async () => {
  const lines = blocksIn("sh").flatMap(({ code }) => [
    ...code.matchAll(/sky-director (?!three)((?:skybox )?[a-z]+)([^#\n]*(?:#{2,}[^#\n]*)*)/g),
  ]);
  expect(lines.length).toBeGreaterThan(25);
  for (const command of new Set(lines.map((line) => line[1]))) {
    const { stdout } = await runCommand(project, ...command.split(" "), "--help");
    expect(stdout).toContain(`Usage: sky-director ${command}`);
    for (const [, , rest] of lines.filter((line) => line[1] === command)) {
      for (const option of rest.match(/(?<= )--?[a-z][a-z-]*/g) ?? []) {
        // As a whole word: "--frame" is a part of "--frames", and "-s" of "--size".
        expect(stdout.split(/[\s,]+/), command).toContain(option);
      }
    }
  }
});

const SCRIPTS = blocksIn("js", "ts", "tsx");
const isForNode = ({ code }) => /"sky-director\/(render|core)"/.test(code);

test("the docs have blocks of each kind that is tested here", () => {
  expect(blocksIn("json")).not.toEqual([]);
  expect(new Set(SCRIPTS.map(isForNode))).toEqual(new Set([true, false]));
});

test.each(SCRIPTS.filter(isForNode))("the code in $name runs in Node", ({ code }) => {
  writeFiles(project, { "block.mjs": code });
  expect(execFileSync(process.execPath, ["block.mjs"], { cwd: project, encoding: "utf8" })).toMatch(
    /\d/,
  );
});

/** What the docs' code takes for granted, as globals. */
const HOST = `
import * as THREE from "three";
import * as postprocessing from "postprocessing";
import * as library from "sky-director";
import * as lens from "sky-director/lens";
import { gsap } from "gsap";
import { ScrollTrigger } from "gsap/ScrollTrigger";
import { Canvas } from "@react-three/fiber";
gsap.registerPlugin(ScrollTrigger);
const renderer = new THREE.WebGLRenderer();
renderer.setSize(32, 32);
renderer.debug.onShaderError = () => { throw new Error("A shader does not compile."); };
const host = { renderer, scene: new THREE.Scene(), camera: new THREE.PerspectiveCamera() };
const timeline = await library.loadTimeline("timeline.json");
const Sky = library.createSky(timeline);
await Sky.attach({ ...host, quality: "draft" });
const mesh = () => new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshStandardMaterial());
Object.assign(globalThis, postprocessing, library, lens, host, {
  HalfFloatType: THREE.HalfFloatType, Sky, timeline, gsap, Canvas, Knot: () => null,
  t: 1, seconds: 1, knot: mesh(), city: mesh(),
  composer: new postprocessing.EffectComposer(renderer),
});
`;

describe("in a browser", () => {
  const blocks = SCRIPTS.filter((block) => !isForNode(block)).map((block, index) => ({
    ...block,
    index,
  }));
  let server, browser, page;

  beforeAll(async () => {
    const site = join(project, "site");
    writeFiles(project, {
      "host.js": HOST,
      "site/index.html": "<!doctype html><body>",
      ...Object.fromEntries(blocks.map(({ code, index }) => [`block${index}.tsx`, code])),
    });
    cpSync(join(project, "timeline.json"), join(site, "timeline.json"));
    const face = await sharp({ create: { width: 8, height: 8, channels: 3, background: "orange" } })
      .jpeg()
      .toBuffer();
    writeFiles(
      site,
      Object.fromEntries(
        ["rt", "lf", "ft", "bk", "up", "dn"].map((side) => [`env/dusk_${side}.jpg`, face]),
      ),
    );
    const entryPoints = ["host.js", ...blocks.map(({ index }) => `block${index}.tsx`)];
    await build({
      absWorkingDir: project,
      entryPoints,
      outdir: site,
      bundle: true,
      splitting: true,
      format: "esm",
      jsx: "automatic",
      tsconfigRaw: {},
      nodePaths: [join(ROOT, "node_modules")],
      logLevel: "error",
    });
    [server, { browser, page }] = await Promise.all([
      preview({
        root: project,
        configFile: false,
        logLevel: "error",
        appType: "mpa",
        build: { outDir: site },
        preview: { host: "127.0.0.1", port: 0 },
      }),
      launchBrowser(),
    ]);
  });
  afterAll(() => Promise.all([browser?.close(), server?.close()]));

  test.each(blocks)("the code in $name runs, and the scene still draws", async ({ index }) => {
    await page.goto(server.resolvedUrls.local[0]);
    const calls = await page.evaluate(`(async () => {
      await import("/host.js");
      const { default: buildSet } = await import("/block${index}.js");
      buildSet?.(globalThis).tick(1);
      renderer.info.reset();
      renderer.render(scene, camera);
      return renderer.info.render.calls;
    })()`);
    expect(calls).toBeGreaterThan(0);
  });
});
