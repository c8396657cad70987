import { relative, resolve } from "node:path";
import { hashFile, hashStream, MISSING_FILE } from "./hash.js";
import type { Job } from "./job.js";

// An input is a file that goes into the frames. Its location is a path, or another server's URL.

/** The asset's name when a scene reads the timeline's sound, whichever file that is by now. */
export const SOUND_ASSET = "<audio>";

export const isRemote = (location: string): boolean => /^https?:/i.test(location);

/** A location as it is recorded, so that the project can move. */
export const inputName = ({ project }: Job, location: string): string =>
  isRemote(location) ? location : relative(project.root, location);

export function locationOf({ project }: Job, asset: string): string {
  if (asset === SOUND_ASSET) {
    return project.audio ?? "";
  }
  return isRemote(asset) ? asset : resolve(project.root, asset);
}

/** What a server does not give counts as missing. */
async function hashUrl(url: string, timeoutS: number, stop?: AbortSignal): Promise<string> {
  const timeout = AbortSignal.timeout(Math.ceil(timeoutS * 1000));
  const signal = stop ? AbortSignal.any([stop, timeout]) : timeout;
  try {
    const response = await fetch(url, { signal });
    const hash = await hashStream(response.body ?? []);
    return response.ok ? hash : MISSING_FILE;
  } catch {
    stop?.throwIfAborted();
    return MISSING_FILE;
  }
}

export const hashInput = (job: Job, location: string, stop?: AbortSignal): Promise<string> =>
  isRemote(location) ? hashUrl(location, job.timeoutS, stop) : hashFile(location);
