import { isAbsolute, relative, sep } from "node:path";
import { pathToFileURL } from "node:url";

/**
 * A file's address on the server is its absolute path, so that a name means in the page what it
 * means in Node.
 */
export const urlOf = (path: string): string => pathToFileURL(path).pathname;

/** Whether `path` is `folder` or lies under it. Both are absolute; links are not followed. */
export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** A path as a message shows it: from the working folder when it lies under that. */
export const shownPath = (path: string): string =>
  isInside(process.cwd(), path) ? relative(process.cwd(), path) || "." : path;
