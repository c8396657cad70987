// What writing a file adds to drawing the film.
import { readFileSync } from "node:fs";
import { describeDriver, launchBrowser } from "../browser.js";
import { renderOurs } from "../render/ours.js";
import { inScratchFolder } from "../scratch.js";
import { FPS } from "../timelines.js";

/** Runs in the page. */
async function timeDrawingInPage({ source, job }) {
  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const { timeDrawing } = await import(url);
  return timeDrawing(job);
}

export default async function renderOverheadSuite({ width, height, quick, root, report }) {
  const { browser, page, backend } = await launchBrowser();
  console.log(`  ${describeDriver(backend)}, ${width}x${height}`);
  const seconds = backend.kind === "GPU" ? 10 : 2;
  const job = {
    name: "film",
    width,
    height,
    quality: "standard",
    firstFrame: 30 * FPS,
    frameCount: quick ? 4 : seconds * FPS,
  };
  const source = readFileSync(`${root}bench/build/draw.js`, "utf8");
  const drawingMs = await page
    .evaluate(timeDrawingInPage, { source, job })
    .finally(() => browser.close());

  for (const format of ["mp4", "png"]) {
    const times = await inScratchFolder((folder) => renderOurs(root, folder, { ...job, format }));
    report({
      work: `the film to ${format}, after the first frame`,
      ours: times.steadyFrameMs,
      peer: drawingMs,
      against: "drawing alone",
      unit: "ms/frame",
    });
  }
}
