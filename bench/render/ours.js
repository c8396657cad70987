import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";

const TIMELINES = { film: "timeline.json", stage: "bench/render/stage.json" };

function argumentsOf(root, folder, job) {
  const { name, format, width, height, firstFrame, frameCount, workers, megabitsPerS } = job;
  const options = {
    "-o": join(folder, format === "mp4" ? "film.mp4" : `####.${format}`),
    "--size": `${width}x${height}`,
    "--quality": job.quality,
    "--frames": `${firstFrame}-${firstFrame + frameCount - 1}`,
    "--workers": workers,
    "--bitrate": megabitsPerS,
  };
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  return ["render", root + TIMELINES[name], "--json", ...given.flat()];
}

/**
 * Renders `job` into `folder` with the command line. Gives the milliseconds a frame from its start
 * to its exit, and as `steadyFrameMs` from its first frame.
 */
export async function renderOurs(root, folder, job, onProgress) {
  const startMs = performance.now();
  const child = spawn(process.execPath, [`${root}dist/cli.js`, ...argumentsOf(root, folder, job)], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  let firstFrameAtMs;
  createInterface(child.stdout).on("line", (line) => {
    const event = JSON.parse(line);
    if (event.type === "progress") {
      firstFrameAtMs ??= performance.now();
      onProgress?.(event.done, child.pid);
    }
  });
  const [code] = await once(child, "close");
  if (code !== 0) {
    throw new Error("The render failed.");
  }
  const endMs = performance.now();
  return {
    frameMs: (endMs - startMs) / job.frameCount,
    steadyFrameMs: (endMs - firstFrameAtMs) / (job.frameCount - 1),
  };
}
