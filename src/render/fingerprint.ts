import { readdir } from "node:fs/promises";
import { join, relative } from "node:path";
import type { Driver } from "../server/browser.js";
import { PAGES_FOLDER, threeFolder, VERSION } from "../server/installed.js";
import { hashFile, hashOf, shortHashOf } from "./hash.js";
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

/** The hash of the timeline and of each act file, by path. */
export async function hashTimelineFiles({ project }: Job): Promise<Map<string, string>> {
  const hashes = new Map<string, string>();
  for (const path of project.timeline.files) {
    hashes.set(path, await hashFile(path));
  }
  return hashes;
}

export function fingerprintOf(
  { project, settings }: Job,
  timelineHashes: ReadonlyMap<string, string>,
  renderer: string,
): RenderFingerprint {
  const sourceFiles = new Set([...timelineHashes.keys(), ...(project.scene?.files ?? [])]);
  // The assets' names count, because a new archive can hide a skybox's old one with no change to
  // any file that the page read.
  const assetNames = project.files
    .filter((path) => !sourceFiles.has(path))
    .map((path) => relative(project.root, path));
  return {
    timeline: hashOf([...timelineHashes.values()].sort()),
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
