import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** Nothing listens here: the browser's requests are answered from the repository. */
const ORIGIN = "https://bench.invalid";
const BLANK_PAGE = {
  contentType: "text/html",
  body: "<!doctype html>",
  // An isolated page has a clock of 5 microseconds, where others have one of 100.
  headers: {
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-embedder-policy": "require-corp",
  },
};

function answerRequest(root, route) {
  const { origin, pathname } = new URL(route.request().url());
  if (origin !== ORIGIN) {
    return route.abort();
  }
  if (pathname === "/") {
    return route.fulfill(BLANK_PAGE);
  }
  const path = join(root, pathname);
  return route.fulfill(existsSync(path) ? { path } : { status: 404 });
}

/** The bytes in the page's heap and buffers, once its garbage is collected. */
async function heapBytes(devTools) {
  await devTools.send("HeapProfiler.collectGarbage");
  const { usedSize, backingStorageSize } = await devTools.send("Runtime.getHeapUsage");
  return usedSize + backingStorageSize;
}

function keepPicture(root, name, dataUrl) {
  const folder = join(root, "out/bench");
  const base64 = dataUrl.split(",")[1];
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `${name}.png`), base64, "base64");
}

/** Runs in the page. */
async function startSuite({ url, options }) {
  const { default: suite } = await import(url);
  const { report, heapBytes, keepPicture } = globalThis;
  await suite({ ...options, report, heapBytes, keepPicture });
}

/** Runs a bundled suite in a new browser, on the back end that a render would choose. */
export async function runInPage(root, file, options, report) {
  const { launchBrowser, describeDriver } = await import("./build/browser.js");
  const { browser, page, backend } = await launchBrowser();
  try {
    console.log(`  ${describeDriver(backend)}, ${options.width}x${options.height}`);
    await page.route("**/*", (route) => answerRequest(root, route));
    page.on("console", (message) => {
      if (message.type() === "error") {
        console.error(`  ${message.text()}`);
      }
    });
    const devTools = await page.context().newCDPSession(page);
    await page.exposeFunction("report", report);
    await page.exposeFunction("heapBytes", () => heapBytes(devTools));
    await page.exposeFunction("keepPicture", (name, dataUrl) => keepPicture(root, name, dataUrl));
    await page.goto(ORIGIN);
    await page.evaluate(startSuite, { url: `/bench/build/${file}`, options });
  } finally {
    await browser.close();
  }
}
