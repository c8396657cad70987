import { writeFileSync } from "node:fs";
import { Server } from "node:net";
import { join } from "node:path";
import { findBrowser } from "../../src/server/find-browser.ts";

/** Remotion's server listens on every interface, and has no option for it. */
async function onLoopback(work) {
  const { listen } = Object.getOwnPropertyDescriptors(Server.prototype);
  Server.prototype.listen = function (options, ...rest) {
    return listen.value.call(this, { ...options, host: "127.0.0.1" }, ...rest);
  };
  return work().finally(() => Object.defineProperty(Server.prototype, "listen", listen));
}

export async function bundleForRemotion(root) {
  const { bundle } = await import("@remotion/bundler");
  await bundle({ entryPoint: `${root}bench/render/composition.js`, rootDir: `${root}bench`, outDir: `${root}bench/build/remotion`, ignoreRegisterRootWarning: true });
}

/** Frames a second for a whole render with Remotion's defaults, in our browser with our flags. Its bundling is not timed. */
export async function timeRemotion(root, folder, job, { flags, backend }) {
  const { renderFrames, renderMedia } = await import("@remotion/renderer");
  const browserExecutable = join(folder, "browser");
  writeFileSync(browserExecutable, `#!/bin/sh\nexec "${findBrowser()}" "$@" ${flags.join(" ")}`, { mode: 0o755 });
  const inputProps = { ...job, renderer: backend.renderer };
  const common = {
    serveUrl: `${root}bench/build/remotion`,
    composition: { id: "picture", width: job.width, height: job.height, fps: 24, durationInFrames: 2400, props: inputProps, defaultProps: {} },
    frameRange: [job.first, job.first + job.count - 1],
    inputProps,
    browserExecutable,
    chromeMode: /headless.shell/.test(findBrowser()) ? "headless-shell" : "chrome-for-testing",
    timeoutInMilliseconds: 600_000,
    logLevel: "error",
  };
  const startMs = performance.now();
  await onLoopback(() =>
    job.format === "mp4"
      ? renderMedia({ ...common, codec: "h264", colorSpace: "bt709", outputLocation: join(folder, "remotion.mp4") })
      : renderFrames({ ...common, imageFormat: "png", outputDir: folder, onStart() {}, onFrameUpdate() {} }),
  );
  return (1000 * job.count) / (performance.now() - startMs);
}
