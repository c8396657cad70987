import { readFile } from "node:fs/promises";
import { join, relative, resolve } from "node:path";
import { shownPath } from "../server/paths.js";
import { writeAtomically } from "./files.js";
import type { RenderFingerprint } from "./fingerprint.js";
import { hashFile, hashOf, shortHashOf } from "./hash.js";
import type { Job } from "./job.js";
import type { ManifestEntry, OutputManifest, Provenance } from "./output-manifest.js";
import { PLAN_FILE } from "./state-folder.js";

/** A job, tied to one renderer and one version of its input files. */
export interface Plan {
  /** Work under one id may be put together, and work under two never is. */
  readonly id: string;
  readonly fingerprint: RenderFingerprint;
  readonly job: Job;
  readonly manifest: OutputManifest;
  /** The hash of each file that has gone into the frames, by path. */
  readonly inputs: Map<string, string>;
}

/** A plan as the state folder and the farm's queue store it. Its field names may not change. */
export interface SavedPlan {
  readonly id: string;
  readonly print: RenderFingerprint;
}

export const toSavedPlan = ({ id, fingerprint }: Plan): SavedPlan => ({ id, print: fingerprint });

export async function readSavedPlan(stateFolder: string): Promise<SavedPlan | undefined> {
  const text = await readFile(join(stateFolder, PLAN_FILE), "utf8").catch(() => undefined);
  return text === undefined ? undefined : (JSON.parse(text) as SavedPlan);
}

export function savePlan(plan: Plan): Promise<void> {
  const { stateFolder } = plan.job;
  const text = JSON.stringify(toSavedPlan(plan));
  return writeAtomically(join(stateFolder, PLAN_FILE), stateFolder, text);
}

export const provenanceOf = ({ job, id }: Plan): Provenance => ({
  id,
  holds: job.kind === "sequence" ? undefined : hashOf([job.frames, job.at]),
});

type AssetEntry = ManifestEntry & { readonly asset: string };

const assetsOfPlan = (entries: readonly ManifestEntry[], id: string): AssetEntry[] =>
  entries.filter((entry): entry is AssetEntry => entry.id === id && entry.asset !== undefined);

/**
 * The id of earlier work with this fingerprint whose assets are unchanged; or else a new one, on
 * which processes that start together agree.
 */
export async function choosePlanId(
  { project }: Job,
  fingerprint: RenderFingerprint,
  entries: readonly ManifestEntry[],
): Promise<string> {
  const baseId = hashOf(fingerprint);
  const earlierIds = entries.map((entry) => entry.id).filter((id) => id.startsWith(baseId));
  const currentHashes = new Map<string, string>();
  for (const id of new Set(earlierIds.sort())) {
    const assets = assetsOfPlan(entries, id);
    for (const { asset } of assets) {
      if (!currentHashes.has(asset)) {
        currentHashes.set(asset, await hashFile(resolve(project.root, asset)));
      }
    }
    if (assets.every(({ asset, hash }) => currentHashes.get(asset) === hash)) {
      return id;
    }
  }
  if (currentHashes.size === 0) {
    return baseId;
  }
  const assetVersions = [...currentHashes].map(([asset, hash]) => `${asset},${hash}`);
  return `${baseId}-${shortHashOf(assetVersions.sort())}`;
}

const inputChangedError = (path: string): Error =>
  new Error(
    `${shownPath(path)} changed during the render. ` +
      "Run the same command again, to draw every frame with the new one.",
  );

/** Records a file that the page is about to read. Rejects if earlier frames saw other bytes. */
export async function recordInput(
  { job, id, manifest, inputs }: Plan,
  path: string,
): Promise<void> {
  const hash = await hashFile(path);
  const earlierHash = inputs.get(path);
  if (earlierHash === undefined) {
    inputs.set(path, hash);
    await manifest.add({ id, asset: relative(job.project.root, path), hash });
  } else if (earlierHash !== hash) {
    throw inputChangedError(path);
  }
}

/** Rejects if two processes saw one asset with different bytes. */
export async function checkInputsAgree({ job, id, manifest }: Plan): Promise<void> {
  const hashes = new Map<string, string>();
  for (const { asset, hash } of assetsOfPlan(await manifest.read(), id)) {
    if (hashes.has(asset) && hashes.get(asset) !== hash) {
      throw inputChangedError(resolve(job.project.root, asset));
    }
    hashes.set(asset, hash);
  }
}
