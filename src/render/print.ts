import { readdir } from "node:fs/promises";
import { join, relative } from "node:path";
import type { Backend } from "../server/browser.js";
import { PAGES_FOLDER, threeFolder, VERSION } from "../server/installed.js";
import { hashFile, hashOf } from "./files.js";
import type { Job } from "./job.js";

/** All that decides a frame's bytes, but for the assets that the page asks for as it runs. */
export interface Print {
  readonly timeline: string;
  readonly scene: string;
  readonly settings: string;
  /** In words, to show where two machines differ. */
  readonly renderer: string;
}

let installed: Promise<string> | undefined;

async function hashInstalled(): Promise<string> {
  const pages = (await readdir(PAGES_FOLDER, { recursive: true }))
    .sort()
    .map((name) => join(PAGES_FOLDER, name));
  const three = ["three.core.js", "three.module.js"].map((name) => join(threeFolder(), name));
  return hashOf(await Promise.all([...pages, ...three].map(hashFile))).slice(0, 8);
}

/** Names the device, the driver, the browser, and this build with its three. */
export async function rendererOf({ renderer, browserVersion }: Backend): Promise<string> {
  return `${renderer}, Chromium ${browserVersion}, sky-director ${VERSION} (${await (installed ??= hashInstalled())})`;
}

/** The hash of the timeline and of each act file, by path. */
export async function hashSources({ project }: Job): Promise<Map<string, string>> {
  const hashes = new Map<string, string>();
  for (const path of project.timeline.files) {
    hashes.set(path, await hashFile(path));
  }
  return hashes;
}

export function printOf(
  { project, settings }: Job,
  sources: ReadonlyMap<string, string>,
  renderer: string,
): Print {
  // A new archive can hide a skybox's old one with no change to any file that the page read.
  const code = new Set([...sources.keys(), ...(project.scene?.files ?? [])]);
  const found = project.files
    .filter((path) => !code.has(path))
    .map((path) => relative(project.root, path));
  return {
    timeline: hashOf([...sources.values()].sort()),
    scene: hashOf([project.scene?.code, found.sort()]),
    settings: hashOf(settings),
    renderer,
  };
}

export const differences = (one: Print, other: Print): (keyof Print)[] =>
  (Object.keys(one) as (keyof Print)[]).filter((part) => one[part] !== other[part]);
