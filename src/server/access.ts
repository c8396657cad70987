import { realpath } from "node:fs/promises";
import { join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { isInside, urlOf } from "./paths.js";
import type { Project } from "./project.js";

const isHidden = (folder: string, path: string): boolean =>
  relative(folder, path)
    .split(sep)
    .some((name) => name.startsWith("."));

/** Those of the project's root and its named files and folders that are, or contain, `path`. */
const placesHolding = ({ root, files }: Project, path: string): string[] =>
  [root, ...files].filter((place) => isInside(place, path));

/**
 * The file that an address means: itself when it is one of the project's, else the same path from
 * the project's root.
 */
export function fileAt(project: Project, pathname: string): string {
  const decoded = decodeURIComponent(pathname);
  // On Windows an address is an absolute path only if it has a drive letter.
  const canBeAbsolute = process.platform !== "win32" || /^\/[a-z]:/i.test(decoded);
  if (canBeAbsolute) {
    const path = fileURLToPath(`file://${pathname}`);
    if (placesHolding(project, path).length > 0) {
      return path;
    }
  }
  return join(project.root, decoded);
}

/** The one of `project.folders` that an address means, if any. */
export function listableFolderAt(project: Project, pathname: string): string | undefined {
  const wanted = decodeURIComponent(pathname);
  return project.folders.find((folder) => decodeURIComponent(urlOf(join(folder, "/"))) === wanted);
}

/**
 * Whether a file that exists is the project's: named by it, or under its root with no hidden name
 * and no link that leads out.
 */
export async function mayServe(project: Project, path: string): Promise<boolean> {
  const real = await realpath(path);
  for (const place of placesHolding(project, path)) {
    const realPlace = await realpath(place);
    if (isInside(realPlace, real) && !isHidden(realPlace, real)) {
      return true;
    }
  }
  return false;
}
