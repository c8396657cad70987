import { readFileSync } from "node:fs";
import sharp from "sharp";
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from "vitest";
import { launchBrowser } from "../../src/server/browser.js";
import { folderWith, writeFiles } from "../support/command.js";
import { keys } from "../support/timelines.js";
import { startPlay, tone } from "./support.js";

// The player's timeline, panels and layout, on a screen with two pixels to each CSS pixel.

const EMITTERS = ["embers_from_the_burning_roof_left", "embers_from_the_burning_roof_right"];
const TIMELINE = {
  version: 1,
  fps: 24,
  duration: 20,
  scene: "scene.js",
  audio: "sound.wav",
  cues: { FLASH: 5 },
  acts: [
    { name: "first", start: 0, key: { elevation: keys([0, 10], [3, 20], [3, 40], [6, 30]) } },
    { name: "second", start: 6, key: { elevation: 60 } },
  ],
  shots: [
    { start: 0, position: [0, 2, 8], elevation: 0, fov: keys([0, 40], [10, 50]) },
    { start: 10, position: [0, 2, 8], elevation: 0, fov: keys([10, 50], [20, 30]) },
  ],
  cell: { planet: { body: "sphere", azimuth: 90, elevation: 10 } },
  emitters: Object.fromEntries(EMITTERS.map((name) => [name, { preset: "snow", rate: 0.04 }])),
};

/** It turns the camera to the east. The test can make each frame slow, and sees what is drawn. */
const SCENE = `import { Object3D, Vector3 } from "three";
export default ({ camera, scene }) => {
  const probe = new Object3D();
  probe.updateMatrixWorld = () => (window.looksAlong = camera.getWorldDirection(new Vector3()).toArray());
  scene.add(probe);
  return {
    name: "set",
    prepare: () => new Promise((done) => setTimeout(done, window.slowMs)),
    tick(t) {
      camera.rotation.set(0, -Math.PI / 2, 0);
      window.drawn?.push([t, document.querySelector("canvas").width]);
    },
  };
};`;

const folder = folderWith({ "timeline.json": TIMELINE, "scene.js": SCENE, "sound.wav": tone(20) });
const faults = [];
let server, browser, page;

const soon = (read) => expect.poll(read, { timeout: 60_000, interval: 30 });
const sharpPicture = () => page.waitForSelector(".monitor[data-sharp=true]", { timeout: 90_000 });
const panel = (title) => page.locator(`[data-panel="${title}"]`);
const ruler = () => page.locator(".ruler .lane-body").boundingBox();

/** The page updates its controls once a display frame. */
async function frame() {
  await page.evaluate(() => new Promise(requestAnimationFrame));
  return Number(await page.locator(".playhead").getAttribute("aria-valuenow"));
}

async function press(...names) {
  for (const name of names) {
    await page.keyboard.press(name);
  }
}

async function type(text) {
  await press("t");
  await page.keyboard.type(`${text}\n`);
}

beforeAll(async () => {
  [server, { browser }] = await Promise.all([startPlay(folder, "--port", "0"), launchBrowser()]);
  page = await browser.newPage({ viewport: { width: 900, height: 560 }, deviceScaleFactor: 2 });
  page.on("pageerror", (error) => faults.push(error.message));
  await page.goto(server.url);
  await sharpPicture();
});

beforeEach(async () => {
  await page.locator("header .name").click();
  await press("k", "0", "Home");
});
afterEach(() => expect(faults.splice(0)).toEqual([]));
afterAll(async () => {
  server?.stop();
  await browser?.close();
});

test("the picture has one pixel for each of the screen's, and a click lands on its frame", async () => {
  await sharpPicture();
  const { width, height } = await page.locator("canvas").boundingBox();
  await soon(() => page.locator("canvas").evaluate((each) => [each.width, each.height])).toEqual([
    2 * width,
    2 * height,
  ]);
  const lanes = await ruler();
  await page.mouse.click(lanes.x + (lanes.width * 300.5) / 480, lanes.y + 12);
  expect(await frame()).toBe(300);
  await soon(async () => (await page.locator(".playhead").boundingBox()).x).toBeCloseTo(
    lanes.x + (lanes.width * 300) / 480,
    0,
  );
});

test("a key's diamond gives its own value and line, at an act's end, in a cut and in a shot", async () => {
  async function tooltipsOf(name) {
    const texts = [];
    for (const key of await page.locator(".curve", { hasText: name }).locator(".key").all()) {
      await key.dispatchEvent("pointerenter");
      texts.push((await key.textContent()).replace(/\ntimeline.json:\d+:\d+/g, ","));
    }
    return texts;
  }
  expect(await tooltipsOf("key.elevation")).toEqual([
    "10 at 0 s, acts[0].key.elevation[0]",
    "20 at 3 s, acts[0].key.elevation[1]",
    "40 at 3 s, acts[0].key.elevation[2]",
    "30 at 6 s, acts[0].key.elevation[3]",
  ]);
  const heights = await page
    .locator(".curve", { hasText: "key.elevation" })
    .locator(".key")
    .evaluateAll((all) => all.map((key) => key.getBoundingClientRect().y));
  expect([0, 1, 3, 2].map((i) => heights[i])).toEqual(heights.toSorted((a, b) => b - a));

  await page.getByLabel("Add a curve").selectOption("camera.fov");
  const twoInOnePlace = "50 at 10 s, shots[0].fov[1]\n50 at 10 s, shots[1].fov[0]";
  await soon(() => tooltipsOf("camera.fov")).toEqual([
    "40 at 0 s, shots[0].fov[0]",
    twoInOnePlace,
    twoInOnePlace,
    "30 at 20 s, shots[1].fov[1]",
  ]);
  await page.getByLabel("Hide camera.fov").click();
});

test("the seconds shown go to their frame, and a time that is not in the film says why", async () => {
  await type("49f");
  await frame();
  const seconds = await page.locator(".counters span").first().innerText();
  await press("Home");
  await type(seconds);
  expect(await frame()).toBe(49);
  await type("999");
  await page.getByText("The film runs from 0 to 20 s, so this is its last state.").waitFor();
  await page.evaluate(() => {
    location.hash = "t=FLSH";
    // The player's own, late write can come before the event does.
    history.replaceState(null, "", "#t=20");
  });
  await page.getByText('Did you mean "FLASH"?').waitFor();
  expect(await frame()).toBe(479);
  await press("k");
  expect(await page.locator(".mistake").isVisible()).toBe(false);
});

test.each([
  ["left", -1],
  ["right", 1],
])("a drag held past the %s edge scrolls gently until it is let go", async (_, direction) => {
  await type("10");
  await press("+", "+", "+");
  await frame();
  const { x, y, width } = await ruler();
  const edge = direction < 0 ? x : x + width;
  await page.mouse.move(edge - 2 * direction, y + 12);
  await page.mouse.down();
  const atEdge = await frame();
  const startMs = performance.now();
  await page.mouse.move(edge + 10 * direction, y + 12, { steps: 10 });
  await soon(async () => direction * ((await frame()) - atEdge)).toBeGreaterThan(2);
  await page.mouse.up();
  const atRelease = await frame();
  // Ten pixels out it scrolls 4 frames a second. A window is 60.
  const seconds = (performance.now() - startMs) / 1000;
  expect(Math.abs(atRelease - atEdge)).toBeLessThan(3 + 5 * seconds);
  await page.waitForTimeout(400);
  expect(await frame()).toBe(atRelease);
});

test("P saves the frame at the press, though the playhead moves on", async () => {
  await page.evaluate(() => Object.assign(window, { slowMs: 300, drawn: [] }));
  const download = page.waitForEvent("download", { timeout: 90_000 });
  await press("ArrowRight");
  await frame();
  await press("p", "End");
  expect((await download).suggestedFilename()).toBe("frame-0001.png");
  const drawn = await page.evaluate(() => Object.assign(window, { slowMs: 0 }).drawn);
  expect(drawn.filter(([, width]) => width === 1920)).toEqual([[1 / 24, 1920]]);
  expect((await sharp(readFileSync(await (await download).path())).metadata()).width).toBe(1920);
});

test("arrow keys stay in a dropdown, the side bar and the Keys dialog", async () => {
  await type("FLASH");
  const aspect = page.getByLabel("Aspect ratio");
  await aspect.focus();
  await press("ArrowDown", "ArrowDown");
  expect(await aspect.inputValue()).toBe("4:3");
  await press("ArrowUp", "ArrowUp");

  const curves = await page.locator(".curve").count();
  await page.getByLabel("Add a curve").focus();
  await press("ArrowDown", "ArrowDown", "Escape");
  expect(await page.locator(".curve").count()).toBe(curves);

  await page.locator(".legend.key").click();
  await press("ArrowRight", "ArrowDown");
  await soon(() => page.locator("aside").evaluate((bar) => bar.scrollTop)).toBeGreaterThan(0);

  await page.getByRole("button", { name: "Keys" }).click();
  await press("ArrowRight", "End", "Escape");
  expect(await frame()).toBe(120);
  await press("ArrowRight");
  expect(await frame()).toBe(121);
});

test("the free camera takes over from a scene that moves the camera", async () => {
  const east = () => page.evaluate(() => window.looksAlong[0]);
  // It takes over from the frame that is shown, which may still be an earlier test's.
  await page.waitForSelector('.monitor[data-t="0"][data-sharp=true]');
  expect(await page.locator(".legend.view").innerText()).toContain("90° / 0°");
  await press("c");
  const { x, y, width, height } = await page.locator("canvas").boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  // The picture's height is 40 degrees.
  await page.mouse.move(x + width / 2 + (3 * height) / 4, y + height / 2);
  await page.mouse.up();
  await soon(east).toBeCloseTo(Math.cos(Math.PI / 6), 1);
  await press("c");
  await soon(east).toBeCloseTo(1);
});

test("the panels give a small rate, whole names, and a cell that is switched off", async () => {
  expect(await panel("Particles").innerText()).toContain("at 0.04 /s");
  const cutOff = await panel("Particles")
    .locator(".label")
    .evaluateAll((all) => all.map((label) => label.scrollWidth > label.clientWidth));
  expect(cutOff).toEqual([false, false]);
  await soon(() => panel("Sky cell").innerText()).toMatch(/planet\s+in view/);
  await page.getByLabel("cell", { exact: true }).uncheck();
  await soon(() => panel("Sky cell").innerText()).toMatch(/planet\s+switched off/);
  await page.getByLabel("cell", { exact: true }).check();
});

test("a replaced sound shows its waveform, from any channel and at any size, or the reason", async () => {
  /** The share of the film in which the lane shows sound. */
  const loudShare = () =>
    page.evaluate(() => {
      const bars = document.querySelector(".waveform path")?.getAttribute("d").split("M") ?? [];
      return bars.filter((bar) => Number(bar.split("v")[1]) > 3).length / bars.length;
    });
  await soon(loudShare).toBeCloseTo(1, 1);
  writeFiles(folder, { "sound.wav": "This is no sound." });
  await soon(() => page.locator(".waveform").innerText()).toContain("cannot play");
  expect(await page.locator(".notice").isVisible()).toBe(false);

  const large = tone(12, { rate: 192_000, channels: 8 });
  expect(large.length).toBeGreaterThan(32 * 2 ** 20);
  writeFiles(folder, { "sound.wav": large });
  await soon(loudShare).toBeCloseTo(12 / 20, 1);
  expect(await page.locator("audio").evaluate((audio) => audio.duration)).toBe(12);
  expect(await page.locator(".waveform svg").getAttribute("viewBox")).toBe(
    `0 0 ${2 * (await ruler()).width} 22`,
  );
});

test.each([640, 720, 860, 861, 960, 1060, 1201])(
  "a window %d px wide shows the frame number, and no control spills",
  async (width) => {
    await page.setViewportSize({ width, height: 560 });
    expect(await page.getByText("frame 0 / 479").isVisible()).toBe(true);
    const spilling = await page.evaluate(() =>
      [...document.querySelectorAll("header, .transport")].flatMap((bar) => {
        const { right } = bar.getBoundingClientRect();
        return [...bar.querySelectorAll("button, select")]
          .filter((control) => control.getBoundingClientRect().right > right)
          .map((control) => control.ariaLabel);
      }),
    );
    expect(spilling).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  },
);
