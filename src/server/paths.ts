import { existsSync, statSync } from "node:fs";
import { isAbsolute, relative, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const IS_WINDOWS = process.platform === "win32";
/** It leads the address of a network path, as it does Windows' own long form of one. */
const UNC = "/UNC/";

/**
 * A file's address on the server is its absolute path, so that a name means in the page what it
 * means in Node.
 */
export function urlOf(path: string, windows = IS_WINDOWS): string {
  const { host, pathname } = pathToFileURL(path, { windows });
  return host ? UNC + host + pathname : pathname;
}

/** The inverse of `urlOf`. On Windows, an address with no drive and no host is no absolute path. */
export function pathOf(address: string, windows = IS_WINDOWS): string | undefined {
  if (windows && address.startsWith(UNC)) {
    return fileURLToPath(`file://${address.slice(UNC.length)}`, { windows });
  }
  const isAbsolutePath = !windows || /^\/[a-z](:|%3a)/i.test(address);
  return isAbsolutePath ? fileURLToPath(`file://${address}`, { windows }) : undefined;
}

/** A clause to follow "cannot be read:", or nothing if there is a file at `path`. */
export function whyNotAFile(path: string): string | undefined {
  if (!existsSync(path)) {
    return "there is no such file";
  }
  return statSync(path).isFile() ? undefined : "it is not a file";
}

/** Whether `path` is `folder` or lies under it. Both are absolute; links are not followed. */
export function isInside(folder: string, path: string): boolean {
  const fromFolder = relative(folder, path);
  return fromFolder !== ".." && !fromFolder.startsWith(`..${sep}`) && !isAbsolute(fromFolder);
}

/** A path as a message shows it: from the working folder when it lies under that. */
export const shownPath = (path: string): string =>
  isInside(process.cwd(), path) ? relative(process.cwd(), path) || "." : path;
