import { readdir } from "node:fs/promises";
import { basename, extname, join } from "node:path";
import { removeFile } from "./files.js";
import { hashOf } from "./hash.js";
import type { Lease } from "./lease.js";
import type { ManifestEntry } from "./output-manifest.js";
import type { Plan } from "./plan.js";
import { removeRedrawnFrames, scanPreviousFrames } from "./previous-frames.js";
import { EXTENSIONS } from "./state-folder.js";
import { segmentPath, stepsOf } from "./steps.js";

const WORKING_EXTENSIONS = new Set<string>(Object.values(EXTENSIONS));

/** The entries of the segments of another project, size or range, whose render is unfinished. */
function otherVideosSegments(
  plan: Plan,
  entries: readonly ManifestEntry[],
  names: ReadonlySet<string>,
): ManifestEntry[] {
  const originHash = hashOf(plan.job.origin);
  const joined = new Set(stepsOf(plan.job).map((step) => basename(segmentPath(plan, step))));
  return entries.filter(
    ({ segment, hash }) =>
      segment !== undefined && names.has(segment) && !joined.has(segment) && hash !== originHash,
  );
}

/**
 * Once an output is complete, compacts its manifest and removes its working files, unless another
 * process is at work on it.
 */
export async function cleanUp(plan: Plan, lease: Lease): Promise<void> {
  const { job, id, manifest } = plan;
  // The folder is listed first, so that the files of a process that starts later are left alone.
  const names = await readdir(job.stateFolder);
  await lease.release();
  const others = await lease.otherHolders();
  if (others.length > 0) {
    return;
  }
  await removeRedrawnFrames(job);

  const entries = await manifest.read();
  const segments = otherVideosSegments(plan, entries, new Set(names));
  const previousFrames = [...(await scanPreviousFrames(plan)).values()].flat();
  // Work that is kept needs the record of its plan's assets, to tell when it is good again.
  const keptIds = new Set([id, ...[...segments, ...previousFrames].map((entry) => entry.id)]);
  const kept = entries.filter((entry) => keptIds.has(entry.id) && entry.segment === undefined);
  await manifest.rewrite([...kept, ...segments]);

  const keptNames = new Set(segments.map((entry) => entry.segment));
  for (const name of names) {
    if (WORKING_EXTENSIONS.has(extname(name)) && !keptNames.has(name)) {
      await removeFile(join(job.stateFolder, name));
    }
  }
}
