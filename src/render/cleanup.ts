import { existsSync } from "node:fs";
import { mkdir, readdir, rename, rm, rmdir } from "node:fs/promises";
import { dirname, extname, join } from "node:path";
import { shownPath } from "../server/paths.js";
import { ignoreMissing } from "./files.js";
import { hashFile } from "./hash.js";
import type { Job } from "./job.js";
import type { Lease } from "./lease.js";
import type { RenderedFiles } from "./output-scan.js";
import type { Plan } from "./plan.js";
import { EXTENSIONS, PREVIOUS_FRAMES_FOLDER } from "./state-folder.js";

const WORKING_EXTENSIONS = new Set<string>(Object.values(EXTENSIONS));

const previousFramesFolder = (job: Job): string => join(job.stateFolder, PREVIOUS_FRAMES_FOLDER);

/**
 * Moves out of a sequence the frames that another plan drew, so that it never holds two films.
 * Returns a note if there were any.
 */
export async function moveStaleFrames(
  { job, id }: Plan,
  rendered: RenderedFiles,
): Promise<string | undefined> {
  if (job.kind !== "sequence") {
    return undefined;
  }
  const stale = [...rendered].filter(([, entries]) => entries.every((entry) => entry.id !== id));
  if (stale.length === 0) {
    return undefined;
  }
  const folder = previousFramesFolder(job);
  await mkdir(folder, { recursive: true });
  for (const [name, entries] of stale) {
    const path = join(dirname(job.output), name);
    // Another shard may have moved it already, and drawn the new one.
    if ((await hashFile(path)) === entries[0].hash) {
      await rename(path, join(folder, name)).catch(ignoreMissing);
    }
  }
  return (
    `Moved the earlier frames (${stale.length}) to ${shownPath(folder)}, ` +
    "where each stays until it is drawn again."
  );
}

/** Removes each stale frame that has been drawn again, and their folder with the last of them. */
async function removeRedrawnFrames(job: Job): Promise<void> {
  const folder = previousFramesFolder(job);
  const names = await readdir(folder).catch(() => undefined);
  if (!names) {
    return;
  }
  const redrawn = names.filter((name) => existsSync(join(dirname(job.output), name)));
  for (const name of redrawn) {
    await rm(join(folder, name), { force: true });
  }
  if (redrawn.length === names.length) {
    await rmdir(folder).catch(() => undefined);
  }
}

/**
 * Once an output is complete, compacts its manifest and removes its working files, unless another
 * process is at work on it.
 */
export async function cleanUp({ job, id, manifest }: Plan, lease: Lease): Promise<void> {
  // The folder is listed first, so that the files of a process that starts later are left alone.
  const names = await readdir(job.stateFolder);
  const workingFiles = names.filter((name) => WORKING_EXTENSIONS.has(extname(name)));
  await lease.release();
  const others = await lease.otherHolders();
  if (others.length > 0) {
    return;
  }
  await manifest.compact(id);
  for (const name of workingFiles) {
    await rm(join(job.stateFolder, name), { force: true });
  }
  await removeRedrawnFrames(job);
}
