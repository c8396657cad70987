import { existsSync } from "node:fs";
import { mkdir, readdir, rmdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { shownPath } from "../server/paths.js";
import { ignoreMissing, moveFile, removeFile, uniqueName } from "./files.js";
import { hashFile } from "./hash.js";
import type { Job } from "./job.js";
import type { ManifestEntry } from "./output-manifest.js";
import { scanFolder, type RenderedFiles } from "./output-scan.js";
import type { Plan } from "./plan.js";
import { EXTENSIONS, PREVIOUS_FRAMES_FOLDER } from "./state-folder.js";

// A sequence never holds two films. Another plan's frames are set aside, and come back with it.

const previousFramesFolder = (job: Job): string => join(job.stateFolder, PREVIOUS_FRAMES_FOLDER);

const isOfPlan = (entries: readonly ManifestEntry[], id: string): boolean =>
  entries.some((entry) => entry.id === id);

/** The frames that are set aside, of any plan. */
export async function scanPreviousFrames({ job, manifest }: Plan): Promise<RenderedFiles> {
  return (await scanFolder(previousFramesFolder(job), manifest)).rendered;
}

/** This plan's frames that are set aside, less those whose place a file of the user's has taken. */
export async function findReturningFrames(
  plan: Plan,
  rendered: RenderedFiles,
): Promise<RenderedFiles> {
  const folder = dirname(plan.job.output);
  const hasRoom = (name: string): boolean => rendered.has(name) || !existsSync(join(folder, name));
  const previous = [...(await scanPreviousFrames(plan))];
  return new Map(previous.filter(([name, entries]) => isOfPlan(entries, plan.id) && hasRoom(name)));
}

/** Sets other plans' frames aside, and brings this plan's back. Returns a note on each. */
export async function exchangeFrames(
  { job, id }: Plan,
  rendered: RenderedFiles,
  returning: RenderedFiles,
): Promise<string[]> {
  const stale = new Map([...rendered].filter(([, entries]) => !isOfPlan(entries, id)));
  if (job.kind !== "sequence" || stale.size + returning.size === 0) {
    return [];
  }
  const folder = previousFramesFolder(job);
  await mkdir(folder, { recursive: true });
  for (const name of new Set([...stale.keys(), ...returning.keys()])) {
    const place = join(dirname(job.output), name);
    const aside = join(folder, name);
    // Two frames of one name change places by way of a third.
    const inTransit = join(job.stateFolder, uniqueName() + EXTENSIONS.temporary);
    // Another shard may have moved either one already, and drawn the new one.
    if (stale.has(name) && (await hashFile(place)) === stale.get(name)![0].hash) {
      await moveFile(place, returning.has(name) ? inTransit : aside).catch(ignoreMissing);
    }
    if (returning.has(name) && (await hashFile(aside)) === returning.get(name)![0].hash) {
      await moveFile(aside, place).catch(ignoreMissing);
      await moveFile(inTransit, aside).catch(ignoreMissing);
    }
  }
  const notes: string[] = [];
  if (stale.size > 0) {
    notes.push(
      `Moved the earlier frames (${stale.size}) to ${shownPath(folder)}, ` +
        "where each stays until it is drawn again or the change is undone.",
    );
  }
  if (returning.size > 0) {
    notes.push(`Brought back the frames (${returning.size}) that were set aside.`);
  }
  return notes;
}

/** Removes each frame set aside that has been drawn again, and their folder with the last one. */
export async function removeRedrawnFrames(job: Job): Promise<void> {
  const folder = previousFramesFolder(job);
  const names = await readdir(folder).catch(() => undefined);
  if (!names) {
    return;
  }
  const redrawn = names.filter((name) => existsSync(join(dirname(job.output), name)));
  for (const name of redrawn) {
    await removeFile(join(folder, name));
  }
  if (redrawn.length === names.length) {
    await rmdir(folder).catch(() => undefined);
  }
}
