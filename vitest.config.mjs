import { fileURLToPath } from "node:url";
import { playwright } from "@vitest/browser-playwright";
import { defineConfig } from "vitest/config";
import { viteCatalogue } from "./scripts/catalogue.mjs";
import { firefox } from "./scripts/firefox.mjs";
import { viteGlsl } from "./scripts/glsl.mjs";
import { flagsToTry } from "./src/server/browser.ts";
import { findBrowser } from "./src/server/find-browser.ts";

const source = (path) => fileURLToPath(new URL(path, import.meta.url));

const launchOptions = {
  executablePath: findBrowser(),
  args: [...flagsToTry(process.platform, false)[0], "--enable-unsafe-swiftshader"],
};

const inChromium = () => ({
  provider: playwright({ launchOptions }),
  instances: [{ browser: "chromium" }],
});
const firefoxProvider = await firefox();
const inFirefox = () => ({ provider: firefoxProvider, instances: [{ browser: "firefox" }] });
const BROWSER_TESTS = ["tests/browser/**/*.test.ts"];

const inBrowser = (name, include, browser = inChromium) => ({
  name,
  include,
  browser: {
    enabled: true,
    headless: true,
    fileParallelism: false,
    screenshotFailures: false,
    ...browser(),
  },
});

const onPhone = (name, include) => ({
  extends: true,
  test: {
    ...inBrowser(name, [...include, "tests/phone/*.test.ts"]),
    setupFiles: ["tests/support/phone-limits.ts"],
    sequence: { groupOrder: 2 },
  },
});

export default defineConfig({
  plugins: [viteGlsl, viteCatalogue],
  resolve: {
    alias: [
      { find: /^sky-director$/, replacement: source("src/index.ts") },
      { find: /^sky-director\/core$/, replacement: source("src/core.ts") },
      { find: /^sky-director\/(lens|skybox|render)$/, replacement: source("src/$1/index.ts") },
    ],
  },
  // Everything is served as it lies, so that no late-found dependency reloads a running test.
  optimizeDeps: { noDiscovery: true, include: ["fastest-levenshtein"] },
  cacheDir: "out/vite",
  test: {
    testTimeout: 180_000,
    hookTimeout: 180_000,
    projects: [
      {
        extends: true,
        test: {
          name: "node",
          provide: { isRenewing: process.argv.includes("--update") },
          include: ["tests/**/*.test.ts"],
          exclude: ["tests/browser/**", "tests/data/**", "tests/phone/**"],
        },
      },
      { extends: true, test: { name: "data", include: ["tests/data/**/*.test.ts"] } },
      { extends: true, test: inBrowser("browser", BROWSER_TESTS) },
      onPhone("phone", BROWSER_TESTS),
      onPhone("phone-quick", ["tests/browser/{lens,rig/light}.test.ts"]),
      {
        extends: true,
        test: {
          ...inBrowser("firefox", BROWSER_TESTS, inFirefox),
          // It reads V8's heap profiler.
          exclude: ["tests/browser/allocation.test.ts"],
          sequence: { groupOrder: 3 },
        },
      },
      // The environment's layout and the material patch rest on three's internals, so their tests
      // also run on the newest three.
      {
        extends: true,
        resolve: { alias: [{ find: /^three(?=\/|$)/, replacement: "three-next" }] },
        test: {
          ...inBrowser("three-next", [
            "tests/browser/rig/{light,air,guest,revision}.test.ts",
            "tests/browser/lens.test.ts",
          ]),
          provide: { three: "three-next" },
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
});
