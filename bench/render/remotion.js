import { execSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { Server } from "node:net";
import { join } from "node:path";
import { findBrowser } from "../../src/server/find-browser.ts";

const load = (root, name) => createRequire(`${root}bench/render/`)(name);

/** Remotion's server listens on every interface, and has no option for it. */
async function onLoopback(work) {
  const { listen } = Object.getOwnPropertyDescriptors(Server.prototype);
  Server.prototype.listen = function (options, ...rest) {
    return listen.value.call(this, { ...options, host: "127.0.0.1" }, ...rest);
  };
  return work().finally(() => Object.defineProperty(Server.prototype, "listen", listen));
}

export async function bundleForRemotion(root) {
  const cwd = `${root}bench/render`;
  if (!existsSync(`${cwd}/node_modules`)) {
    execSync("npm install --no-package-lock --no-audit --no-fund", { cwd, stdio: "inherit" });
  }
  const { bundle } = load(root, "@remotion/bundler");
  await bundle({
    entryPoint: `${cwd}/composition.js`,
    rootDir: cwd,
    outDir: `${root}bench/build/remotion`,
    ignoreRegisterRootWarning: true,
  });
}

/**
 * Frames a second for a whole render with Remotion's defaults, in our browser with our flags. Its
 * bundling is not timed.
 */
export async function timeRemotion(root, folder, job, { flags, backend }) {
  const { renderFrames, renderMedia } = load(root, "@remotion/renderer");
  const browserExecutable = join(folder, "browser");
  writeFileSync(browserExecutable, `#!/bin/sh\nexec "${findBrowser()}" "$@" ${flags.join(" ")}`, {
    mode: 0o755,
  });
  const inputProps = { ...job, renderer: backend.renderer };
  const common = {
    serveUrl: `${root}bench/build/remotion`,
    composition: {
      id: "picture",
      width: job.width,
      height: job.height,
      fps: 24,
      durationInFrames: 2400,
      props: inputProps,
      defaultProps: {},
    },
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
      ? renderMedia({
          ...common,
          codec: "h264",
          colorSpace: "bt709",
          outputLocation: join(folder, "remotion.mp4"),
        })
      : renderFrames({
          ...common,
          imageFormat: "png",
          outputDir: folder,
          onStart() {},
          onFrameUpdate() {},
        }),
  );
  return (1000 * job.count) / (performance.now() - startMs);
}
