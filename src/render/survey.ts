import { existsSync } from "node:fs";
import { mkdir, readdir, rename, rm, rmdir } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { shownPath } from "../server/paths.js";
import { codeOf, hashFile } from "./files.js";
import { pathOf, type Job } from "./job.js";
import type { Lease } from "./lease.js";
import { refuseForeign, type Entry, type Ledger } from "./ledger.js";
import { piecePath, stampOf, type Plan, type Step } from "./plan.js";

/** What lies in an output's folder. */
export interface Survey {
  readonly entries: readonly Entry[];
  /** Each file that is as a render left it, by name, with the entries that say so. */
  readonly ours: ReadonlyMap<string, readonly Entry[]>;
}

/** Rejects if the job would replace a file that no render wrote, or that was edited since. */
export async function surveyOf(job: Job, ledger: Ledger): Promise<Survey> {
  const folder = dirname(job.output);
  // Listed before the ledger is read: a file that another process adds has its entry by then.
  const present = new Set(await readdir(folder));
  const entries = await ledger.read();
  const hashes = new Map<string, string>();
  const ours = new Map<string, Entry[]>();
  for (const entry of entries) {
    const { file = "" } = entry;
    if (!present.has(file)) {
      continue;
    }
    if (!hashes.has(file)) {
      hashes.set(file, await hashFile(join(folder, file)));
    }
    if (hashes.get(file) === entry.hash) {
      ours.set(file, [...(ours.get(file) ?? []), entry]);
    }
  }
  const wanted =
    job.kind === "sequence" ? job.frames.map((frame) => pathOf(job, frame)) : [job.output];
  const foreign = wanted.filter(
    (path) =>
      present.has(basename(path)) &&
      !ours.has(basename(path)) &&
      hashes.get(basename(path)) !== "missing",
  );
  if (foreign.length > 0 && !job.force) {
    refuseForeign(foreign);
  }
  return { entries, ours };
}

/** The steps that are not done, less the pictures that are. */
export function stepsLeft(plan: Plan, { ours }: Survey, steps: readonly Step[]): Step[] {
  const { job } = plan;
  const stamp = stampOf(plan);
  const isDone = (path: string): boolean =>
    ours.get(basename(path))?.some(({ id, holds }) => id === stamp.id && holds === stamp.holds) ??
    false;
  if (job.kind === "video") {
    return isDone(job.output) ? [] : steps.filter((step) => !existsSync(piecePath(plan, step)));
  }
  return steps
    .map((step) => ({
      ...step,
      frames: step.frames.filter((frame) => !isDone(pathOf(job, frame))),
    }))
    .filter((step) => step.frames.length > 0);
}

const previousOf = (job: Job): string => join(job.state, "previous");

/**
 * Moves out of a sequence the frames that another plan drew, so that it never holds two films.
 * Returns a note if there were any.
 */
export async function setAside({ job, id }: Plan, { ours }: Survey): Promise<string | undefined> {
  const stale =
    job.kind === "sequence"
      ? [...ours].filter(([, entries]) => entries.every((entry) => entry.id !== id))
      : [];
  if (stale.length === 0) {
    return undefined;
  }
  await mkdir(previousOf(job), { recursive: true });
  for (const [name, [{ hash }]] of stale) {
    const path = join(dirname(job.output), name);
    // Another shard may have moved it, and drawn the new one.
    if ((await hashFile(path)) !== hash) {
      continue;
    }
    await rename(path, join(previousOf(job), name)).catch((error: unknown) =>
      codeOf(error) === "ENOENT" ? undefined : Promise.reject(error),
    );
  }
  return `Moved the earlier frames (${stale.length}) to ${shownPath(previousOf(job))}, where each stays until it is drawn again.`;
}

/**
 * Once an output is complete, removes its pieces and drafts and merges its ledger, unless another
 * process is at work.
 */
export async function tidy({ job, id, ledger }: Plan, lease: Lease): Promise<void> {
  const spent = (await readdir(job.state)).filter((name) =>
    /\.(ledger|piece|draft|lease)$/.test(name),
  );
  await lease.release();
  if ((await lease.others()).length > 0) {
    return;
  }
  await ledger.merge((await ledger.read()).filter((entry) => entry.id === id));
  for (const name of spent) {
    await rm(join(job.state, name), { force: true });
  }
  const previous = await readdir(previousOf(job)).catch(() => undefined);
  if (!previous) {
    return;
  }
  const redrawn = previous.filter((name) => existsSync(join(dirname(job.output), name)));
  for (const name of redrawn) {
    await rm(join(previousOf(job), name), { force: true });
  }
  if (redrawn.length === previous.length) {
    await rmdir(previousOf(job)).catch(() => undefined);
  }
}
