import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build, preview } from "vite";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchBrowser } from "../../src/server/browser.js";
import { folderWith, ROOT } from "../support/command.js";
import { written } from "../support/timelines.js";

const BUDGET = 150_000;

/** Noon to midnight under clouds, so that the almanac and the stars are both used. */
const TIMELINE = written(
  [{ name: "day", start: 0, key: { source: "almanac" }, clouds: { coverage: 0.3 } }],
  {
    place: { latitude: 48, longitude: 0 },
    date: [
      { t: 0, value: "2026-01-03T12:00Z" },
      { t: 10, value: "2026-01-04T00:00Z", ease: "sine.inOut" },
    ],
  },
);

let server, browser, fetched;

// The page imports the built package by its name, as a host's does. three gets a file of its own.
beforeAll(async () => {
  const output = {
    codeSplitting: { groups: [{ name: "three", test: /node_modules[\\/]three[\\/]build/ }] },
  };
  const config = {
    root: join(ROOT, "tests/integrating/sky-page"),
    configFile: false,
    logLevel: "error",
    publicDir: folderWith({ "timeline.json": TIMELINE }),
    build: { outDir: folderWith(), rolldownOptions: { output } },
  };
  await build(config);
  let page;
  [server, { browser, page }] = await Promise.all([
    preview({ ...config, preview: { host: "127.0.0.1", port: 0 } }),
    launchBrowser(),
  ]);
  const requests = [];
  page.on("request", (request) => requests.push(request));
  await page.goto(server.resolvedUrls.local[0]);
  await page.waitForFunction(() => document.title === "stars 1", null, {
    timeout: 90_000,
    polling: 50,
  });
  await page.waitForLoadState("networkidle");
  fetched = await Promise.all(
    requests.map(async (request) => ({
      path: new URL(request.url()).pathname,
      text: await (await request.response()).text(),
    })),
  );
});
afterAll(() => Promise.all([browser?.close(), server?.close()]));

test("a page that uses only the sky fetches at most 150 kB gzipped beyond three", () => {
  const ours = fetched.filter(({ path }) => !path.startsWith("/assets/three-"));
  expect(ours).toHaveLength(fetched.length - 1);
  expect(ours.reduce((sum, { text }) => sum + gzipSync(text).length, 0)).toBeLessThanOrEqual(
    BUDGET,
  );
});

test("it fetches its timeline and the scripts that its HTML names, and nothing later", () => {
  const [html, ...rest] = fetched;
  expect(rest.map(({ path }) => path).filter((path) => !html.text.includes(path))).toEqual([
    "/timeline.json",
  ]);
});

test.each([
  ["the lens", "lens", "EffectPass"],
  ["the skybox loader", "skybox", "skyparms"],
])("it holds no code of %s", async (_, entry, word) => {
  const { output } = await build({
    root: ROOT,
    configFile: false,
    logLevel: "error",
    build: {
      write: false,
      rolldownOptions: { input: join(ROOT, `dist/${entry}.js`), preserveEntrySignatures: "strict" },
    },
  });
  expect(output.some(({ code }) => code?.includes(word))).toBe(true);
  expect(fetched.filter(({ text }) => text.includes(word)).map(({ path }) => path)).toEqual([]);
});
