import { readdir } from "node:fs/promises";
import { join } from "node:path";
import type { Driver } from "../server/browser.js";
import { PAGES_FOLDER, threeFolder, VERSION } from "../server/installed.js";
import { parseDocument } from "../timeline/document.js";
import { readText } from "../timeline/files.js";
import { hashFile, hashOf, shortHashOf } from "./hash.js";
import { hashInput, inputName } from "./inputs.js";
import type { Job } from "./job.js";

/** All that decides a frame's bytes, but for the assets that the page asks for as it runs. */
export interface RenderFingerprint {
  readonly timeline: string;
  readonly scene: string;
  readonly settings: string;
  /** In words, where the others are hashes, to show how two machines differ. */
  readonly renderer: string;
}

type FingerprintPart = keyof RenderFingerprint;

let buildHash: Promise<string> | undefined;

/** The hash of the code that the browser runs: this package's pages, and three. */
async function hashBuild(): Promise<string> {
  const pageNames = await readdir(PAGES_FOLDER, { recursive: true });
  const pages = pageNames.sort().map((name) => join(PAGES_FOLDER, name));
  const three = ["three.core.js", "three.module.js"].map((name) => join(threeFolder(), name));
  return shortHashOf(await Promise.all([...pages, ...three].map(hashFile)));
}

/** Names the device, the driver, the browser, and this build with its three. */
export async function describeRenderer({ renderer, browserVersion }: Driver): Promise<string> {
  buildHash ??= hashBuild();
  return `${renderer}, Chromium ${browserVersion}, sky-director ${VERSION} (${await buildHash})`;
}

/** The hash of the timeline and of each act file, by location. */
export async function hashTimelineFiles(job: Job): Promise<Map<string, string>> {
  const hashes = new Map<string, string>();
  for (const location of job.project.timeline.files) {
    hashes.set(location, await hashInput(job, location));
  }
  return hashes;
}

/** What the timeline's own file says, but for its sound, which changes no frame. */
async function hashSilentTimeline(path: string): Promise<string> {
  const { value } = parseDocument(await readText(path), path);
  return hashOf({ ...(value as object), audio: undefined });
}

export async function fingerprintOf(
  job: Job,
  timelineHashes: ReadonlyMap<string, string>,
  renderer: string,
): Promise<RenderFingerprint> {
  const { project, settings } = job;
  const actFiles = [...timelineHashes]
    .filter(([location]) => location !== project.path)
    .map(([location, hash]) => `${inputName(job, location)},${hash}`);
  const sourceFiles = new Set([...timelineHashes.keys(), ...(project.scene?.files ?? [])]);
  // The assets' names count, because a new archive can hide a skybox's old one with no change to
  // any file that the page read.
  const assetNames = project.files
    .filter((location) => !sourceFiles.has(location) && location !== project.audio)
    .map((location) => inputName(job, location));
  return {
    timeline: hashOf([await hashSilentTimeline(project.path), actFiles.sort()]),
    scene: hashOf([project.scene?.code, assetNames.sort()]),
    settings: hashOf(settings),
    renderer,
  };
}

export function changedParts(
  before: RenderFingerprint,
  after: RenderFingerprint,
): FingerprintPart[] {
  const parts = Object.keys(before) as FingerprintPart[];
  return parts.filter((part) => before[part] !== after[part]);
}

/** The start of a sentence, such as "The timeline and the scene". */
export const describeParts = (parts: readonly FingerprintPart[]): string =>
  `The ${parts.join(" and the ")}`;
