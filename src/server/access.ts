import { realpath } from "node:fs/promises";
import { join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { isInside } from "./paths.js";
import type { Project } from "./project.js";

const isHidden = (folder: string, path: string): boolean =>
  relative(folder, path)
    .split(sep)
    .some((name) => name.startsWith("."));

/**
 * The file that an address means: itself when it is one of the project's, else the same path from
 * the project's root.
 */
export function fileAt(project: Project, pathname: string): string {
  const way = decodeURIComponent(pathname);
  const path =
    process.platform !== "win32" || /^\/[a-z]:/i.test(way)
      ? fileURLToPath(`file://${pathname}`)
      : undefined;
  return path && [project.root, ...project.files].some((place) => isInside(place, path))
    ? path
    : join(project.root, way);
}

/**
 * Whether a file that exists is the project's: named by it, or under its root with no hidden name
 * and no link that leads out.
 */
export async function mayServe(project: Project, path: string): Promise<boolean> {
  const real = await realpath(path);
  for (const place of [project.root, ...project.files].filter((each) => isInside(each, path))) {
    const realPlace = await realpath(place);
    if (isInside(realPlace, real) && !isHidden(realPlace, real)) {
      return true;
    }
  }
  return false;
}
