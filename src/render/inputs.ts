import { relative, resolve } from "node:path";
import { shownPath } from "../server/paths.js";
import { hashFile, hashStream, MISSING_FILE } from "./hash.js";
import type { Job } from "./job.js";
import type { ManifestEntry } from "./output-manifest.js";
import type { Plan } from "./plan.js";

// An input is a file that goes into the frames. Its location is a path, or another server's URL.

/** The asset's name when a scene reads the timeline's sound, whichever file that is by now. */
const SOUND_ASSET = "<audio>";

export const isRemote = (location: string): boolean => /^https?:/i.test(location);

/** A location as it is recorded, so that the project can move. */
export const inputName = ({ project }: Job, location: string): string =>
  isRemote(location) ? location : relative(project.root, location);

function locationOf({ project }: Job, asset: string): string {
  if (asset === SOUND_ASSET) {
    return project.audio ?? "";
  }
  return isRemote(asset) ? asset : resolve(project.root, asset);
}

/** What a server does not give counts as missing. */
async function hashUrl(url: string, timeoutS: number): Promise<string> {
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(Math.ceil(timeoutS * 1000)) });
    const hash = await hashStream(response.body ?? []);
    return response.ok ? hash : MISSING_FILE;
  } catch {
    return MISSING_FILE;
  }
}

export const hashInput = (job: Job, location: string): Promise<string> =>
  isRemote(location) ? hashUrl(location, job.timeoutS) : hashFile(location);

export const hashAsset = (job: Job, asset: string): Promise<string> =>
  hashInput(job, locationOf(job, asset));

type AssetEntry = ManifestEntry & { readonly asset: string };

export const assetsOfPlan = (entries: readonly ManifestEntry[], id: string): AssetEntry[] =>
  entries.filter((entry): entry is AssetEntry => entry.id === id && entry.asset !== undefined);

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
