import { realpath } from "node:fs/promises";
import { join, relative, sep } from "node:path";
import { isInside, pathOf, urlOf } from "./paths.js";
import type { Project } from "./project.js";

const isHidden = (folder: string, path: string): boolean =>
  relative(folder, path)
    .split(sep)
    .some((name) => name.startsWith("."));

/** The project's root if it contains `path`, and `path` itself if the project names it. */
const placesHolding = ({ root, files }: Project, path: string): string[] => [
  ...(isInside(root, path) ? [root] : []),
  ...files.filter((file) => relative(file, path) === ""),
];

/**
 * The file that an address means: itself when it is one of the project's, else the same path from
 * the project's root.
 */
export function fileAt(project: Project, pathname: string): string {
  const path = pathOf(pathname);
  const isOwn = path !== undefined && placesHolding(project, path).length > 0;
  return isOwn ? path : join(project.root, decodeURIComponent(pathname));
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
