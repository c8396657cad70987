import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

export async function inScratch(work) {
  const folder = mkdtempSync(join(tmpdir(), "sky-bench-"));
  return work(folder).finally(() => rmSync(folder, { recursive: true, force: true }));
}

/** Megabytes resident in a process and all under it. Linux only. */
export function residentMb(pid) {
  const processes = readdirSync("/proc")
    .filter(Number)
    .flatMap((id) => {
      try {
        const status = readFileSync(`/proc/${id}/status`, "utf8");
        return [
          {
            id: Number(id),
            parent: Number(/PPid:\s*(\d+)/.exec(status)[1]),
            kb: Number(/VmRSS:\s*(\d+)/.exec(status)?.[1] ?? 0),
          },
        ];
      } catch {
        return [];
      }
    });
  const under = (id) =>
    processes.reduce(
      (sum, each) => sum + (each.id === id ? each.kb : each.parent === id ? under(each.id) : 0),
      0,
    );
  return under(pid) / 1024;
}

/**
 * Frames a second of the command line: `whole` from its start to its exit, and `steady` from its
 * first frame.
 */
export async function timeOurs(
  root,
  folder,
  { name, format, width, height, quality, first, count, workers },
  onProgress,
) {
  const args = [
    [
      "render",
      name === "film" ? `${root}timeline.json` : `${root}bench/render/${name}.json`,
      "--json",
      "-o",
      join(folder, format === "mp4" ? "ours.mp4" : `####.${format}`),
    ],
    [
      "--size",
      `${width}x${height}`,
      "--quality",
      quality,
      "--frames",
      `${first}-${first + count - 1}`,
      ...(workers ? ["--workers", workers] : []),
    ],
  ];
  const startMs = performance.now();
  const child = spawn(process.execPath, [`${root}dist/cli.js`, ...args.flat()], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  let firstMs;
  createInterface(child.stdout).on("line", (line) => {
    const event = JSON.parse(line);
    if (event.type !== "progress") {
      return;
    }
    firstMs ??= performance.now();
    onProgress?.(event.done, child.pid);
  });
  const [code] = await once(child, "close");
  if (code !== 0) {
    throw new Error("The render failed.");
  }
  return {
    whole: (1000 * count) / (performance.now() - startMs),
    steady: (1000 * (count - 1)) / (performance.now() - firstMs),
  };
}
