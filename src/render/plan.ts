import { readFile } from "node:fs/promises";
import { join, relative, resolve } from "node:path";
import { shownPath } from "../server/paths.js";
import { hashFile, hashOf, writeWhole } from "./files.js";
import type { Job } from "./job.js";
import type { Entry, Ledger } from "./ledger.js";
import type { Print } from "./print.js";
import { split } from "./range.js";

/** One piece of work. It can be done on any machine, at any time, and twice with no harm. */
export interface Step {
  /**
   * Pictures are outputs. A clip is a closed run of video, and the sound is the whole of it: both
   * are pieces, to be joined.
   */
  readonly kind: "pictures" | "clip" | "sound";
  readonly frames: readonly number[];
}

/** What the state folder says is being made. */
export interface Posted {
  /** Work under one id may be put together, and work under two never is. */
  readonly id: string;
  readonly print: Print;
}

/** A job on one renderer. */
export interface Plan extends Posted {
  readonly job: Job;
  readonly ledger: Ledger;
  /** The hash of each file that has gone into the frames, by path. */
  readonly inputs: Map<string, string>;
}

export const readPosted = (state: string): Promise<Posted | undefined> =>
  readFile(join(state, "plan.json"), "utf8").then(
    (text) => JSON.parse(text) as Posted,
    () => undefined,
  );

export const post = ({ job, id, print }: Plan): Promise<void> =>
  writeWhole(
    join(job.state, "plan.json"),
    job.state,
    JSON.stringify({ id, print } satisfies Posted),
  );

const assetsUnder = (entries: readonly Entry[], id: string): Entry[] =>
  entries.filter((entry) => entry.id === id && entry.asset !== undefined);

/**
 * The id of earlier work with this print whose assets are unchanged; or else a new one, on which
 * processes that start together agree.
 */
export async function chooseId(
  { project }: Job,
  print: Print,
  entries: readonly Entry[],
): Promise<string> {
  const family = hashOf(print);
  const present = new Map<string, string>();
  for (const id of new Set(
    entries
      .map((entry) => entry.id)
      .filter((each) => each.startsWith(family))
      .sort(),
  )) {
    const assets = assetsUnder(entries, id);
    for (const { asset } of assets) {
      if (!present.has(asset!)) present.set(asset!, await hashFile(resolve(project.root, asset!)));
    }
    if (assets.every(({ asset, hash }) => present.get(asset!) === hash)) {
      return id;
    }
  }
  return present.size === 0
    ? family
    : `${family}-${hashOf([...present].map(String).sort()).slice(0, 8)}`;
}

const changedMeanwhile = (path: string): Error =>
  new Error(
    `${shownPath(path)} changed during the render. Run the same command again, to draw every frame with the new one.`,
  );

/** Records a file that the page is about to read. Rejects if earlier frames saw other bytes. */
export async function noteInput({ job, id, ledger, inputs }: Plan, path: string): Promise<void> {
  const hash = await hashFile(path);
  const known = inputs.get(path);
  if (known !== undefined && known !== hash) {
    throw changedMeanwhile(path);
  }
  if (known !== undefined) {
    return;
  }
  inputs.set(path, hash);
  await ledger.add({ id, asset: relative(job.project.root, path), hash });
}

/** Rejects if two processes saw one asset with different bytes. */
export async function checkInputsAgree({ job, id, ledger }: Plan): Promise<void> {
  const seen = new Map<string, string>();
  for (const { asset, hash } of assetsUnder(await ledger.read(), id)) {
    if ((seen.get(asset!) ?? hash) !== hash) {
      throw changedMeanwhile(resolve(job.project.root, asset!));
    }
    seen.set(asset!, hash);
  }
}

/** What the ledger says of an output besides its bytes. */
export const stampOf = ({ job, id }: Plan): Pick<Entry, "id" | "holds"> => ({
  id,
  holds: job.kind === "sequence" ? undefined : hashOf([job.frames, job.at]),
});

export const piecePath = ({ job, id }: Plan, step: Step): string =>
  join(job.state, `${hashOf([id, step.kind, step.frames])}.piece`);

/** Every step of a job, in the order of the film, after its sound. */
export function stepsOf({ kind, frames, chunk, project }: Job): Step[] {
  if (kind === "video") {
    // Clips end at fixed frames, so that the key frames do not depend on the range or on who drew
    // them.
    const clips = split(
      frames,
      (before, frame) => Math.floor(before / chunk) === Math.floor(frame / chunk),
    ).map((run): Step => ({ kind: "clip", frames: run }));
    return project.audio ? [{ kind: "sound", frames }, ...clips] : clips;
  }
  // A short range is cut finer, so that every worker and shard has a share.
  const length = Math.min(chunk, Math.ceil(frames.length / 32));
  return Array.from({ length: Math.ceil(frames.length / length) }, (_, i) => ({
    kind: "pictures",
    frames: frames.slice(i * length, (i + 1) * length),
  }));
}

export const framesIn = (steps: readonly Step[]): number =>
  steps.reduce((sum, step) => sum + (step.kind === "sound" ? 0 : step.frames.length), 0);
