import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { ignoreMissing } from "./files.js";
import { hashFile, MISSING_FILE } from "./hash.js";
import { pathOf, type Job } from "./job.js";
import { objectionTo, overwriteError } from "./origin.js";
import type { ManifestEntry, OutputManifest } from "./output-manifest.js";
import { provenanceOf, type Plan } from "./plan.js";
import { segmentPath, type Step } from "./steps.js";

/**
 * Each file in a folder that is still as a render left it, by name, with the manifest entries that
 * say so.
 */
export type RenderedFiles = ReadonlyMap<string, readonly ManifestEntry[]>;

const outputPaths = (job: Job): string[] =>
  job.kind === "sequence" ? job.frames.map((frame) => pathOf(job, frame)) : [job.output];

/** The names of all the files in a folder, and those of them that the manifest knows. */
export async function scanFolder(
  folder: string,
  manifest: OutputManifest,
): Promise<{ names: ReadonlySet<string>; rendered: RenderedFiles }> {
  // The folder is listed first: a file that another process adds has its manifest entry by then.
  const names = new Set(await readdir(folder).catch(ignoreMissing));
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
    } else if (hashes.get(file) === MISSING_FILE) {
      // Another shard has moved it away since the folder was listed.
      names.delete(file);
    }
  }
  return { names, rendered };
}

/** Rejects if the job would replace or set aside a file that is not of its own origin. */
export async function scanOutput(plan: Plan): Promise<RenderedFiles> {
  const { job, manifest } = plan;
  const folder = dirname(job.output);
  const { names, rendered } = await scanFolder(folder, manifest);
  if (job.force) {
    return rendered;
  }
  const wanted = provenanceOf(plan);
  const replaced = outputPaths(job).map((path) => basename(path));
  const affected = new Set([...replaced.filter((name) => names.has(name)), ...rendered.keys()]);
  const refusals = [...affected].flatMap((name) => {
    const path = join(folder, name);
    const objection = objectionTo(path, rendered.get(name) ?? [], wanted);
    return objection ? [{ path, objection }] : [];
  });
  if (refusals.length > 0) {
    throw overwriteError(refusals[0].path, refusals[0].objection, refusals.length - 1);
  }
  return rendered;
}

/** Returns a function that gives a file's entries if it holds this plan's frames. */
function entriesOfPlan(plan: Plan, rendered: RenderedFiles): (path: string) => ManifestEntry[] {
  const { id, holds } = provenanceOf(plan);
  return (path) =>
    (rendered.get(basename(path)) ?? []).filter(
      (entry) => entry.id === id && entry.holds === holds,
    );
}

/** Whether the video holds this plan's frames, and its sound too. */
export function isVideoCurrent(plan: Plan, rendered: RenderedFiles): boolean {
  const entries = entriesOfPlan(plan, rendered)(plan.job.output);
  return entries.some((entry) => entry.sound === plan.sound);
}

/** The steps that are not done, less the pictures that are. */
export function remainingSteps(
  plan: Plan,
  rendered: RenderedFiles,
  steps: readonly Step[],
): Step[] {
  const { job } = plan;
  const entriesOf = entriesOfPlan(plan, rendered);
  const isDrawn = (path: string): boolean => entriesOf(path).length > 0;
  if (job.kind === "video") {
    const isInOutput = (step: Step): boolean =>
      step.kind === "sound" ? isVideoCurrent(plan, rendered) : isDrawn(job.output);
    return steps.filter((step) => !isInOutput(step) && !existsSync(segmentPath(plan, step)));
  }
  return steps
    .map((step) => ({
      ...step,
      frames: step.frames.filter((frame) => !isDrawn(pathOf(job, frame))),
    }))
    .filter((step) => step.frames.length > 0);
}
