import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { hashFile, MISSING_FILE } from "./hash.js";
import { pathOf, type Job } from "./job.js";
import { overwriteError, type ManifestEntry } from "./output-manifest.js";
import { provenanceOf, type Plan } from "./plan.js";
import { segmentPath, type Step } from "./steps.js";

/**
 * Each file in the output's folder that is still as a render left it, by name, with the manifest
 * entries that say so.
 */
export type RenderedFiles = ReadonlyMap<string, readonly ManifestEntry[]>;

const outputPaths = (job: Job): string[] =>
  job.kind === "sequence" ? job.frames.map((frame) => pathOf(job, frame)) : [job.output];

/** Rejects if the job would replace a file that no render wrote, or that was edited since. */
export async function scanOutput({ job, manifest }: Plan): Promise<RenderedFiles> {
  const folder = dirname(job.output);
  // The folder is listed first: a file that another process adds has its manifest entry by then.
  const names = new Set(await readdir(folder));
  const hashes = new Map<string, string>();
  const rendered = new Map<string, ManifestEntry[]>();
  for (const entry of await manifest.read()) {
    const { file } = entry;
    if (file === undefined || !names.has(file)) {
      continue;
    }
    if (!hashes.has(file)) {
      hashes.set(file, await hashFile(join(folder, file)));
    }
    if (hashes.get(file) === entry.hash) {
      rendered.set(file, [...(rendered.get(file) ?? []), entry]);
    }
  }
  // A listed file can be missing by now, if another shard has moved it away.
  const isForeign = (name: string): boolean =>
    names.has(name) && !rendered.has(name) && hashes.get(name) !== MISSING_FILE;
  const foreign = outputPaths(job).filter((path) => isForeign(basename(path)));
  if (foreign.length > 0 && !job.force) {
    throw overwriteError(foreign);
  }
  return rendered;
}

/** The steps that are not done, less the pictures that are. */
export function remainingSteps(
  plan: Plan,
  rendered: RenderedFiles,
  steps: readonly Step[],
): Step[] {
  const { job } = plan;
  const { id, holds } = provenanceOf(plan);
  function isDone(path: string): boolean {
    const entries = rendered.get(basename(path)) ?? [];
    return entries.some((entry) => entry.id === id && entry.holds === holds);
  }
  if (job.kind === "video") {
    return isDone(job.output) ? [] : steps.filter((step) => !existsSync(segmentPath(plan, step)));
  }
  return steps
    .map((step) => ({
      ...step,
      frames: step.frames.filter((frame) => !isDone(pathOf(job, frame))),
    }))
    .filter((step) => step.frames.length > 0);
}
