// Offline rendering against Remotion, on one scene, browser and back end; and against drawing with
// no output.
import { readFileSync } from "node:fs";
import { describeBackend, launchBrowser } from "../../src/server/browser.ts";
import { inScratch, timeOurs } from "../render/ours.js";
import { bundleForRemotion, timeRemotion } from "../render/remotion.js";

export const prepare = bundleForRemotion;

async function timeDrawing(root, job) {
  const { browser, page } = await launchBrowser();
  const source = readFileSync(`${root}bench/build/render-direct.js`, "utf8");
  const inPage = async ([text, given]) =>
    (await import(URL.createObjectURL(new Blob([text], { type: "text/javascript" })))).drawAlone(
      given,
    );
  return page.evaluate(inPage, [source, job]).finally(() => browser.close());
}

export default async function ({ width, height, quick, root, report }) {
  const launched = await launchBrowser();
  await launched.browser.close();
  console.log(`  ${describeBackend(launched.backend)}, ${width}x${height}`);
  const isGpu = launched.backend.kind === "GPU";
  const jobOf = (name, format, count) => ({
    name,
    format,
    width,
    height,
    quality: name === "empty" ? "draft" : "standard",
    first: 720,
    count: quick ? 4 : count,
  });
  // Times, so that the ratio reads as it does in the other suites.
  const compare = (work, ours, peer, against) =>
    report({ work, ours: 1000 / ours, peer: 1000 / peer, against, unit: "ms/frame" });

  for (const [name, count] of isGpu
    ? [
        ["stage", 480],
        ["film", 480],
      ]
    : [["empty", 480]]) {
    for (const job of ["mp4", "png"].map((format) => jobOf(name, format, count))) {
      const ours = await inScratch((folder) => timeOurs(root, folder, job));
      const peer = await inScratch((folder) => timeRemotion(root, folder, job, launched));
      await compare(
        `${name}: ${job.count} frames to ${job.format}, start to exit`,
        ours.whole,
        peer,
        "Remotion",
      );
    }
  }

  const job = jobOf("film", "mp4", isGpu ? 240 : 48);
  const alone = await timeDrawing(root, job);
  for (const format of ["mp4", "png"]) {
    const { steady } = await inScratch((folder) => timeOurs(root, folder, { ...job, format }));
    await compare(`film: to ${format}, after the first frame`, steady, alone, "drawing alone");
  }
}
