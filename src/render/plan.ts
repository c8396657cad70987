import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { shownPath } from "../server/paths.js";
import { writeAtomically } from "./files.js";
import type { RenderFingerprint } from "./fingerprint.js";
import { hashOf, shortHashOf } from "./hash.js";
import { hashInput, inputName, isRemote, locationOf, SOUND_ASSET } from "./inputs.js";
import type { Job } from "./job.js";
import type { Provenance } from "./origin.js";
import type { ManifestEntry, OutputManifest } from "./output-manifest.js";
import { PLAN_FILE } from "./state-folder.js";

/** A job, tied to one renderer and one version of its input files. */
export interface Plan {
  /** Work under one id may be put together, and work under two never is. */
  readonly id: string;
  readonly fingerprint: RenderFingerprint;
  readonly job: Job;
  readonly manifest: OutputManifest;
  /** The hash of each file that has gone into the frames, by location. */
  readonly inputs: Map<string, string>;
  /** The hash of a video's sound. It is no part of the id, so a new sound keeps the frames. */
  readonly sound?: string;
}

/** A plan as the state folder and the farm's queue store it. Its field names may not change. */
export interface SavedPlan {
  /** Release 0.1 wrote none. */
  readonly version?: number;
  readonly id: string;
  readonly print: RenderFingerprint;
  readonly sound?: string;
}

const STATE_FOLDER_VERSION = 2;

export const toSavedPlan = ({ id, fingerprint, sound }: Plan): SavedPlan => ({
  version: STATE_FOLDER_VERSION,
  id,
  print: fingerprint,
  sound,
});

export async function readSavedPlan(stateFolder: string): Promise<SavedPlan | undefined> {
  const text = await readFile(join(stateFolder, PLAN_FILE), "utf8").catch(() => undefined);
  return text === undefined ? undefined : (JSON.parse(text) as SavedPlan);
}

export function savePlan(plan: Plan): Promise<void> {
  const { stateFolder } = plan.job;
  const text = JSON.stringify(toSavedPlan(plan));
  return writeAtomically(join(stateFolder, PLAN_FILE), stateFolder, text);
}

export const provenanceOf = ({ job, id, sound }: Plan): Provenance => ({
  id,
  holds: job.kind === "sequence" ? undefined : hashOf([job.frames, job.at]),
  sound,
  origin: job.origin,
});

type AssetEntry = ManifestEntry & { readonly asset: string };

const assetsOfPlan = (entries: readonly ManifestEntry[], id: string): AssetEntry[] =>
  entries.filter((entry): entry is AssetEntry => entry.id === id && entry.asset !== undefined);

/**
 * The id of earlier work with this fingerprint whose assets are unchanged; or else a new one, on
 * which processes that start together agree.
 */
export async function choosePlanId(
  job: Job,
  fingerprint: RenderFingerprint,
  entries: readonly ManifestEntry[],
  signal: AbortSignal,
): Promise<string> {
  const baseId = hashOf(fingerprint);
  const allIds = new Set(entries.map((entry) => entry.id));
  const earlierIds = [...allIds].filter((id) => id.startsWith(baseId)).sort();
  const currentHashes = new Map<string, string>();
  for (const id of earlierIds) {
    const assets = assetsOfPlan(entries, id);
    for (const { asset } of assets) {
      if (!currentHashes.has(asset)) {
        currentHashes.set(asset, await hashInput(job, locationOf(job, asset), signal));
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
  return `${baseId}-${shortHashOf([earlierIds, assetVersions.sort()])}`;
}

export const inputChangedError = (location: string): Error =>
  new Error(
    `${isRemote(location) ? location : shownPath(location)} changed during the render. ` +
      "Run the same command again, to render with the new one.",
  );

/** Records a file that the page reads. Rejects if earlier frames saw other bytes. */
export async function recordInput(
  { job, id, manifest, inputs }: Plan,
  location: string,
  hash: string,
): Promise<void> {
  const earlierHash = inputs.get(location);
  if (earlierHash === undefined) {
    inputs.set(location, hash);
    const asset = location === job.project.audio ? SOUND_ASSET : inputName(job, location);
    await manifest.add({ id, asset, hash });
  } else if (earlierHash !== hash) {
    throw inputChangedError(location);
  }
}

/** Rejects if two processes saw one asset with different bytes. */
export async function checkInputsAgree({ job, id, manifest }: Plan): Promise<void> {
  const hashes = new Map<string, string>();
  for (const { asset, hash } of assetsOfPlan(await manifest.read(), id)) {
    if (hashes.has(asset) && hashes.get(asset) !== hash) {
      throw inputChangedError(locationOf(job, asset));
    }
    hashes.set(asset, hash);
  }
}
