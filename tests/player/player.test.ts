import { readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from "vitest";
import { launchBrowser } from "../../src/server/browser.js";
import { folderWith, writeFiles } from "../support/command.js";
import { hueAt, startPlay, tone } from "./support.js";

const MARKUP = "<img src=x onerror=alert(1)>";
const sky = (color) => ({ sky: { zenithColor: color, horizonColor: color } });
const TIMELINE = {
  version: 1,
  fps: 24,
  duration: 20,
  scene: "scene.js",
  audio: "tone.wav",
  cues: { FLASH: 5.01, BLAST: 15 },
  acts: [
    {
      name: "first",
      start: 0,
      file: "acts/first.json",
      key: {
        elevation: [
          { t: 0, value: 10 },
          { t: 20, value: 50 },
        ],
      },
    },
    { name: MARKUP, start: 10, ...sky("#00c") },
  ],
  shots: [{ name: MARKUP, start: 0, position: [0, 2, 8], elevation: 0 }],
};

/**
 * A box in the middle of the frame. The test can make each frame slow, and sees each second that is
 * drawn.
 */
const sceneOf = (color, more = "") => `import { BoxGeometry, Mesh, MeshBasicMaterial } from "three";
export default ({ scene }) => {
  scene.add(new Mesh(new BoxGeometry(), new MeshBasicMaterial({ color: "${color}" })).translateY(2));
  return { name: "set", prepare: () => new Promise((done) => setTimeout(done, window.slowMs)), tick(t) { window.ticks?.push(t); ${more} } };
};`;
const FILES = {
  "timeline.json": TIMELINE,
  "acts/first.json": sky("#c00"),
  "scene.js": sceneOf("#0c0"),
  "tone.wav": tone(20),
};

const folder = folderWith(FILES);
const faults = [];
let server, browser, page;

const soon = (read) => expect.poll(read, { timeout: 60_000, interval: 30 });
const frame = async () =>
  Number(await page.getByRole("slider", { name: "Playhead" }).getAttribute("aria-valuenow"));
const picture = () => page.locator("canvas").screenshot();
const skyHue = async () => hueAt(await picture(), 0.5, 0.15);
const boxHue = async () => hueAt(await picture(), 0.5, 0.5);
const shown = (t) =>
  page.waitForSelector(`.monitor[data-t="${t}"][data-sharp=true]`, { timeout: 90_000 });
const clip = (name) => page.locator(".acts .clip", { hasText: name });

async function press(...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
  }
}

/** The page updates its controls once a display frame. */
async function displayFrames(count) {
  for (let i = 0; i < count; i++) {
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
}

async function type(text) {
  await press("t");
  await page.keyboard.type(`${text}\n`);
}

/** Where a share of the timeline's width lies on the ruler. */
async function onRuler(share) {
  const { x, y, width } = await page.locator(".ruler .lane-body").boundingBox();
  return [x + share * width, y + 12];
}

beforeAll(async () => {
  [server, { browser, page }] = await Promise.all([
    startPlay(folder, "--port", "0"),
    launchBrowser(),
  ]);
  page
    .on("pageerror", (error) => faults.push(error.message))
    .on("dialog", (dialog) => faults.push(dialog.message()));
  await page.setViewportSize({ width: 1100, height: 560 });
  await page.goto(`${server.url}#t=BLAST+1`);
  await shown(16);
});

beforeEach(() => press("k", "x", "0", "Home"));
afterEach(() => expect(faults.splice(0)).toEqual([]));
afterAll(async () => {
  server?.stop();
  await browser?.close();
});

test("keys move by frames, seconds, cues and edits", async () => {
  const steps = [
    ["ArrowRight", 1],
    ["Shift+ArrowRight", 25],
    ["ArrowLeft", 24],
    ["]", 121],
    ["]", 360],
    ["[", 121],
    ["ArrowDown", 240],
    ["End", 479],
    ["ArrowRight", 479],
    ["Home", 0],
  ];
  for (const [key, expected] of steps) {
    await press(key);
    // A key that should change nothing would pass at once on the frame that was showing.
    await displayFrames(2);
    expect(await frame(), key).toBe(expected);
  }
});

test("a time can be typed in every form, and a wrong one says why", async () => {
  for (const [text, expected] of [
    ["00:00:03:12", 84],
    ["2:06", 54],
    ["7.5", 180],
    ["100f", 100],
    ["FLASH", 121],
    ["BLAST-1", 336],
    ["+2", 384],
    ["-12f", 372],
  ]) {
    await type(text);
    await soon(frame).toBe(expected);
  }
  await soon(() => page.getByLabel("Timecode").inputValue()).toBe("00:00:15:12");
  await type("FLSH");
  await page.getByText('Did you mean "FLASH"?').waitFor();
  await press("Escape");
  await displayFrames(2);
  expect(await frame()).toBe(372);
});

test("the address follows the playhead, and the playhead the address", async () => {
  await press("ArrowRight");
  await soon(() => page.url()).toBe(`${server.url}#t=0.042`);
  await page.goto(`${server.url}#t=12`);
  await shown(12);
  expect(await skyHue()).toBe("blue");
});

test("Space, J, K and L play, and the sound keeps with the picture", async () => {
  await press("Space");
  await page.waitForFunction(() => document.querySelector("audio").currentTime > 0.5);
  // A busy machine can hold up any one reading, so the median is taken.
  const framesApart = await page.evaluate(async () => {
    const gaps = [];
    while (gaps.length < 21) {
      await new Promise(requestAnimationFrame);
      const heard = document.querySelector("audio").currentTime * 24;
      gaps.push(Math.abs(heard - Number(document.querySelector(".playhead").ariaValueNow)));
    }
    return gaps.sort((a, b) => a - b);
  });
  const median = framesApart[10];
  expect(median).toBeLessThan(2);
  await press("l");
  expect(await page.evaluate(() => document.querySelector("audio").playbackRate)).toBe(2);
  await press("j");
  await soon(frame).toBe(0);
  expect(await page.evaluate(() => document.querySelector("audio").paused)).toBe(true);
});

test("I, O and the loop keep play within the marks", async () => {
  await type("2");
  await press("i", "Shift+ArrowRight", "o");
  await page.getByLabel("Loop").click();
  await page.evaluate(() => (window.ticks = []));
  // The clicked button must not keep Space for itself.
  await press("Space");
  await page.waitForFunction(
    () => window.ticks.filter((t, i) => t < window.ticks[i - 1]).length >= 2,
  );
  await press("Space", "r");
  expect(await page.evaluate(() => window.ticks.filter((t) => t < 2 || t > 3))).toEqual([]);
});

test("on a slow machine a scrub skips to the latest place, coarsely, and sharpens at rest", async () => {
  await shown(0);
  const width = () => page.locator("canvas").evaluate((canvas) => canvas.width);
  const sharpWidth = await width();
  await page.evaluate(() => Object.assign(window, { slowMs: 600, ticks: [] }));
  await page.mouse.move(...(await onRuler(0.1)));
  await page.mouse.down();
  await page.mouse.move(...(await onRuler(0.7512)), { steps: 40 });
  await page.mouse.up();
  const landed = await frame();
  const drawnInDrag = await page.evaluate(() => window.ticks.length);
  expect(Math.abs(landed - 360)).toBeLessThanOrEqual(1);
  await soon(width).toBeLessThan(sharpWidth);
  await shown((await frame()) / 24);
  // One frame may have been in hand, and then come the coarse one and the sharp one.
  expect((await page.evaluate(() => window.ticks.length)) - drawnInDrag).toBeLessThanOrEqual(3);
  expect(await width()).toBe(sharpWidth);

  await page.evaluate(() => (window.ticks = []));
  await press("Space");
  await page.waitForFunction(() => window.ticks.length >= 3);
  const ticks = await page.evaluate(() => {
    window.slowMs = 0;
    return window.ticks;
  });
  expect(ticks[2] - ticks[1]).toBeGreaterThan(0.4);
});

test("the wheel zooms about the pointer, and a double click marks a clip", async () => {
  const whole = (await clip("first").boundingBox()).width;
  await page.mouse.move(...(await onRuler(0)));
  await page.mouse.wheel(0, -200);
  await soon(async () => (await clip("first").boundingBox()).width / whole).toBeGreaterThan(1.4);
  await press("0");
  await soon(async () => (await clip("first").boundingBox()).width).toBeCloseTo(whole);
  await clip("first").dblclick();
  await soon(async () => (await page.locator(".range").boundingBox())?.width).toBeCloseTo(whole, 0);
});

test("the panels and curves describe the frame, and a timeline's markup stays text", async () => {
  await type("10");
  await shown(10);
  expect(await page.locator(".report").innerText()).toContain(MARKUP);
  expect(await page.locator(".legend.key").innerText()).toContain("235° / 30°");
  expect(await clip(MARKUP).count()).toBe(1);
  expect(await page.locator("img").count()).toBe(0);
  expect(await page.locator(".curve", { hasText: "key.elevation" }).locator(".key").count()).toBe(
    2,
  );
  await page.getByLabel("Add a curve").selectOption("air.sightline");
  await soon(() => page.locator(".curve", { hasText: "air.sightline" }).innerText()).toContain(
    "60000",
  );
  await page.getByLabel("Hide air.sightline").click();
});

test("a part can be switched off, and the camera taken over and given back", async () => {
  await page.getByLabel("dome").uncheck();
  await soon(skyHue).toBe("grey");
  await page.getByLabel("dome").check();
  await soon(skyHue).toBe("red");
  await press("c");
  const { x, y, width, height } = await page.locator("canvas").boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 4, y + height / 2, { steps: 3 });
  await page.mouse.up();
  await soon(async () => hueAt(await picture(), 0.25, 0.5)).toBe("green");
  await press("c");
  await soon(boxHue).toBe("green");
});

test("the key help opens, and P saves the frame at full size", async () => {
  await press("?");
  await page.getByRole("dialog").getByText("Previous cue", { exact: true }).waitFor();
  await press("Escape", "ArrowRight");
  const [download] = await Promise.all([
    page.waitForEvent("download", { timeout: 90_000 }),
    press("p"),
  ]);
  const png = readFileSync(await download.path());
  expect([
    download.suggestedFilename(),
    (await sharp(png).metadata()).width,
    await hueAt(png, 0.5, 0.5),
  ]).toEqual(["frame-0001.png", 1920, "green"]);
});

test("each kind of save shows, and keeps the playhead", async () => {
  await type("3");
  // Some editors write a new file and rename it.
  writeFiles(folder, { "acts/first.tmp": sky("#00c") });
  renameSync(join(folder, "acts/first.tmp"), join(folder, "acts/first.json"));
  await soon(skyHue).toBe("blue");
  writeFiles(folder, { "scene.js": sceneOf("#c00") });
  await soon(boxHue).toBe("red");
  writeFiles(folder, { ...FILES, "timeline.json": { ...TIMELINE, fps: 48 } });
  await soon(frame).toBe(144);
  writeFiles(folder, FILES);
  await soon(frame).toBe(72);
});

test.each([
  [
    "a typo",
    () => writeFiles(folder, { "acts/first.json": { [MARKUP]: 1 } }),
    /acts\/first.json:2:3: .*<img src=x/,
  ],
  ["a missing act file", () => rmSync(join(folder, "acts/first.json")), /no such file/],
  [
    "a scene that does not parse",
    () => writeFiles(folder, { "scene.js": "export default (" }),
    /scene.js:1:/,
  ],
  [
    "a scene that throws",
    () => writeFiles(folder, { "scene.js": sceneOf("#00c", "nothing();") }),
    /scene.js:4:\d+: nothing is not defined/,
  ],
])(
  "%s shows its error over the last good picture, until it is mended",
  async (_, spoil, message) => {
    await shown(0);
    spoil();
    await soon(() => page.locator(".fault:not([hidden])").allInnerTexts()).toEqual([
      expect.stringMatching(message),
    ]);
    await press("ArrowRight");
    await shown(1 / 24);
    expect([await skyHue(), await hueAt(await picture(), 0.5, 0.45)]).toEqual(["red", "green"]);
    writeFiles(folder, FILES);
    await page.locator(".fault").waitFor({ state: "hidden" });
  },
);

test("a scene that never finishes loading gives way to the next save", async () => {
  writeFiles(folder, {
    "scene.js": "export default () => new Promise(() => (window.isStuck = true));",
  });
  await page.waitForFunction(() => window.isStuck);
  writeFiles(folder, { "scene.js": sceneOf("#c00") });
  await soon(boxHue).toBe("red");
  await page.locator(".fault").waitFor({ state: "hidden" });
});

test("a project that is broken from the start comes up once it is mended, on a phone too", async () => {
  writeFiles(folder, { "timeline.json": { ...TIMELINE, scene: "later.js" } });
  await page.locator(".fault").waitFor();
  await page.setViewportSize({ width: 360, height: 700 });
  await page.reload();
  await page.getByText("The film cannot be shown").waitFor();
  writeFiles(folder, { "later.js": sceneOf("#00c") });
  await soon(boxHue).toBe("blue");
  const overflowing = await page
    .locator("header button, .transport button, canvas")
    .evaluateAll((all) =>
      all.filter((each) => each.getBoundingClientRect().right > 360).map((each) => each.outerHTML),
    );
  expect(overflowing).toEqual([]);
});
