import { execFileSync } from "node:child_process";
import { join } from "node:path";
import sharp from "sharp";
import { build, preview } from "vite";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { launchBrowser } from "../../src/server/browser.js";
import { hueAt } from "../player/support.js";
import { folderWith, ROOT } from "../support/command.js";

const EXAMPLES = ["plain", "composer", "scroll", "gsap-stage", "react", "swap"].map(
  (name) => `examples/${name}`,
);
const REACT_PAGE = "tests/integrating/react-page";
const faults = [];
let server, browser, page;

const soon = (read) => expect.poll(read, { timeout: 60_000, interval: 50 });
const caption = () => page.locator("output").textContent();
const open = (path) => page.goto(`${server.resolvedUrls.local[0]}${path}/`);

/** The upper middle of the page, which has the sky and the knot and no caption. */
const picture = () =>
  page.screenshot({ clip: { x: 0, y: 50, width: 320, height: 90 }, timeout: 90_000 });
const brightness = async () => (await sharp(await picture()).stats()).channels[1].mean;

beforeAll(async () => {
  // The pages import the built package by its name. React's strict mode needs a development build.
  const input = [...EXAMPLES, REACT_PAGE].map((path) => join(ROOT, path, "index.html"));
  const config = {
    root: ROOT,
    configFile: false,
    logLevel: "error",
    define: { "process.env.NODE_ENV": '"development"' },
    build: { outDir: folderWith(), minify: false, rolldownOptions: { input } },
  };
  await build(config);
  [server, { browser, page }] = await Promise.all([
    preview({ ...config, preview: { host: "127.0.0.1", port: 0 } }),
    launchBrowser(),
  ]);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => {
    if (message.type() === "error" && !message.location().url.endsWith("favicon.ico")) {
      faults.push(message.text());
    }
  });
  await page.setViewportSize({ width: 320, height: 180 });
});

afterEach(async () => {
  await page.goto("about:blank");
  expect(faults.splice(0)).toEqual([]);
});
afterAll(() => Promise.all([browser?.close(), server?.close()]));

test("the examples pass the type checker", () => {
  expect(
    execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "examples"], {
      cwd: ROOT,
      encoding: "utf8",
    }),
  ).toBe("");
});

test("plain: a host's own loop gets a lit sky with no composer", async () => {
  await open("examples/plain");
  await soon(caption).toMatch(/^00:00:/);
  const first = await caption();
  await soon(caption).not.toBe(first);
  expect(await brightness()).toBeGreaterThan(40);
});

test("composer: our effects draw the wildfire through a host's EffectComposer", async () => {
  await open("examples/composer");
  await soon(caption).toMatch(/^00:00:/);
  expect(await hueAt(await picture(), 0.75, 0.1)).toBe("red");
});

test("scroll: the page's end is the film's, and its top is the same frame as before", async () => {
  await open("examples/scroll");
  await soon(caption).toBe("00:00:00:00");
  const top = await picture();
  await page.mouse.wheel(0, 5000);
  await soon(caption).toBe("00:00:19:23");
  expect((await picture()).equals(top)).toBe(false);
  await page.mouse.wheel(0, -5000);
  await soon(caption).toBe("00:00:00:00");
  expect((await picture()).equals(top)).toBe(true);
});

test("gsap-stage: a paused gsap timeline gives one frame from either side", async () => {
  await open("examples/gsap-stage");
  await soon(caption).toMatch(/^00:00:/);
  const frames = [];
  for (const t of ["0", "3", "6", "3"]) {
    await page.getByLabel("Film time").fill(t);
    frames.push((await picture()).toString("base64"));
  }
  expect(frames.map((frame) => frames.indexOf(frame))).toEqual([0, 1, 2, 1]);
});

test("swap: an attached sky takes another timeline", async () => {
  await open("examples/swap");
  await soon(caption).toBe("clear-noon");
  expect(await hueAt(await picture(), 0.95, 0.1)).not.toBe("red");
  await page.getByRole("button", { name: "mars" }).click();
  await soon(caption).toBe("mars");
  expect(await hueAt(await picture(), 0.95, 0.1)).toBe("red");
});

test.each(["swap", "gsap-stage"])(
  "%s: a still picture is drawn again after a resize",
  async (name) => {
    await open(`examples/${name}`);
    await soon(caption).not.toBe("");
    if (name === "gsap-stage") {
      await page.getByLabel("Film time").fill("3");
    }
    for (const width of [400, 320]) {
      await page.setViewportSize({ width, height: 180 });
      await page.waitForFunction((wide) => document.querySelector("canvas").width === wide, width);
    }
    expect(await brightness()).toBeGreaterThan(40);
  },
);

test("react: the slider moves the film", async () => {
  await open("examples/react");
  await soon(brightness).toBeGreaterThan(100);
  const day = await brightness();
  await page.getByLabel("Film time").fill("20");
  await soon(brightness).toBeLessThan(0.8 * day);
  // A canvas that had stopped drawing would be darker too.
  await page.getByLabel("Film time").fill("4");
  await soon(brightness).toBeCloseTo(day, 0);
});

test("<SkyDirector> survives strict mode, swaps its timeline, plays, and leaves nothing behind", async () => {
  await open(REACT_PAGE);
  const state = () =>
    page.evaluate(() => ({
      ...window.seen,
      skies: window.scene?.children.length,
      environment: Boolean(window.scene?.environment),
    }));
  const hue = async () => hueAt(await page.locator("canvas").screenshot(), 0.5, 0.2);
  // React runs effects twice only for what is mounted into a canvas that is already there.
  await page.evaluate(() => window.show());
  await soon(state).toMatchObject({ skies: 0 });
  await page.evaluate(() => window.show("red", { time: "00:00:07:00" }));
  await soon(state).toMatchObject({ mounts: 2, skies: 1, t: 7, environment: true });
  await soon(hue).toBe("red");
  await page.evaluate(() => window.show("blue", { time: 7 }));
  await soon(hue).toBe("blue");
  await page.evaluate(() => window.show("blue", { quality: "draft" }));
  await soon(async () => (await state()).t).not.toBe(7);
  const { t } = await state();
  await soon(async () => (await state()).t).toBeGreaterThan(t);
  expect(await state()).toMatchObject({ skies: 1, act: "#00c" });
  await page.evaluate(() => window.show());
  await soon(state).toMatchObject({ skies: 0, environment: false });
});
