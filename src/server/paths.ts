import { isAbsolute, relative, sep } from "node:path";
import { pathToFileURL } from "node:url";

/**
 * A file's address on the server is its absolute path, so that a name means in the page what it
 * means in Node.
 */
export const urlOf = (path: string): string => pathToFileURL(path).pathname;

/** Whether `path` is `folder` or lies under it. Both are absolute; links are not followed. */
export function isInside(folder: string, path: string): boolean {
  const fromFolder = relative(folder, path);
  return fromFolder !== ".." && !fromFolder.startsWith(`..${sep}`) && !isAbsolute(fromFolder);
}

/** A path as a message shows it: from the working folder when it lies under that. */
export const shownPath = (path: string): string =>
  isInside(process.cwd(), path) ? relative(process.cwd(), path) || "." : path;
