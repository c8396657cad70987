import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { Server } from "node:net";
import { join } from "node:path";
import { findBrowser } from "../browser.js";
import { timeOnce } from "../measure.js";
import { DURATION_S, FPS } from "../timelines.js";

const loadPackage = (root, name) => createRequire(`${root}bench/render/`)(name);

/** Remotion's server listens on every interface, and has no option for it. */
async function onLoopback(work) {
  const { listen } = Object.getOwnPropertyDescriptors(Server.prototype);
  Server.prototype.listen = function (options, ...rest) {
    return listen.value.call(this, { ...options, host: "127.0.0.1" }, ...rest);
  };
  return work().finally(() => Object.defineProperty(Server.prototype, "listen", listen));
}

export async function bundleForRemotion(root) {
  const { bundle } = loadPackage(root, "@remotion/bundler");
  await bundle({
    entryPoint: `${root}bench/render/composition.js`,
    rootDir: `${root}bench/render`,
    outDir: `${root}bench/build/remotion`,
    ignoreRegisterRootWarning: true,
  });
}

/** Remotion takes no browser flags, so it is given a script that adds ours. */
function browserOptions(folder, flags) {
  const browser = findBrowser();
  const script = join(folder, "browser");
  writeFileSync(script, `#!/bin/sh\nexec "${browser}" "$@" ${flags.join(" ")}`, { mode: 0o755 });
  return {
    browserExecutable: script,
    chromeMode: /headless.shell/.test(browser) ? "headless-shell" : "chrome-for-testing",
  };
}

/**
 * Renders `job` into `folder` with Remotion, in the browser and on the back end that `launched`
 * describes, and gives the milliseconds a frame. Its bundling is not timed. `job.remotion` holds
 * the options that are not its defaults.
 */
export async function renderRemotion(root, folder, job, launched) {
  const { renderFrames, renderMedia } = loadPackage(root, "@remotion/renderer");
  const { width, height, firstFrame, frameCount } = job;
  const metadata = { width, height, fps: FPS, durationInFrames: DURATION_S * FPS };
  const inputProps = { ...job, metadata, rendererName: launched.backend.renderer };
  const common = {
    ...browserOptions(folder, launched.flags),
    serveUrl: `${root}bench/build/remotion`,
    composition: { id: "film", ...metadata, props: inputProps, defaultProps: {} },
    frameRange: [firstFrame, firstFrame + frameCount - 1],
    inputProps,
    // Our file has no sound either.
    muted: true,
    timeoutInMilliseconds: 600_000,
    logLevel: "error",
    ...job.remotion,
  };
  const renderVideo = () =>
    renderMedia({ ...common, codec: "h264", outputLocation: join(folder, "film.mp4") });
  const renderPictures = () =>
    renderFrames({
      ...common,
      imageFormat: "png",
      outputDir: folder,
      onStart() {},
      onFrameUpdate() {},
    });
  const render = job.format === "mp4" ? renderVideo : renderPictures;
  const wholeMs = await timeOnce(() => onLoopback(render));
  return { frameMs: wholeMs / frameCount };
}
