import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** Nothing listens here: the browser's requests are answered from the repository. */
const ORIGIN = "https://bench.invalid";
/** An isolated page has a clock of 5 microseconds, where others have one of 100. */
const ISOLATED = {
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-embedder-policy": "require-corp",
};

/** Runs a bundled suite in a new browser, on the back end that a render would choose. */
export async function runInPage(root, file, options, report) {
  const { launchBrowser, describeBackend } = await import("./build/browser.js");
  const { browser, page, backend } = await launchBrowser();
  try {
    console.log(`  ${describeBackend(backend)}, ${options.width}x${options.height}`);
    await page.route("**/*", (route) => {
      const { origin, pathname } = new URL(route.request().url());
      const path = join(root, pathname);
      if (origin !== ORIGIN) {
        return route.abort();
      }
      if (pathname === "/") {
        return route.fulfill({
          contentType: "text/html",
          body: "<!doctype html>",
          headers: ISOLATED,
        });
      }
      return route.fulfill(existsSync(path) ? { path } : { status: 404 });
    });
    page.on(
      "console",
      (message) => message.type() === "error" && console.error(`  ${message.text()}`),
    );
    const tools = await page.context().newCDPSession(page);
    await page.exposeFunction("report", report);
    await page.exposeFunction("heapBytes", async (collect) => {
      if (collect) {
        await tools.send("HeapProfiler.collectGarbage");
      }
      const { usedSize, backingStorageSize } = await tools.send("Runtime.getHeapUsage");
      return usedSize + backingStorageSize;
    });
    await page.exposeFunction("keepPicture", (name, dataUrl) => {
      mkdirSync(join(root, "out/bench"), { recursive: true });
      writeFileSync(
        join(root, "out/bench", `${name}.png`),
        Buffer.from(dataUrl.split(",")[1], "base64"),
      );
    });
    await page.goto(ORIGIN);
    await page.evaluate(
      async ([url, given]) =>
        (await import(url)).default({
          ...given,
          report: globalThis.report,
          heapBytes: globalThis.heapBytes,
          keepPicture: globalThis.keepPicture,
        }),
      [`/bench/build/${file}`, options],
    );
  } finally {
    await browser.close();
  }
}
