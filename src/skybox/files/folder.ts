import { fetchFile, isUrl, resolveLocation } from "../../timeline/files.js";
import { SKYBOX_LIMITS } from "../limits.js";
import type { Entry, Volume } from "./volume.js";

/** Folders that one search for skies looks into. */
const MOST_FOLDERS = 2000;

/** What a folder holds, in order. The name of a folder ends with `/`. */
export async function namesOnDisk(path: string): Promise<string[]> {
  const found = await process
    .getBuiltinModule("node:fs/promises")
    .readdir(path, { withFileTypes: true });
  const { statSync } = process.getBuiltinModule("node:fs");
  const isFolder = (each: (typeof found)[number]): boolean | undefined =>
    (each.isSymbolicLink()
      ? statSync(`${path}/${each.name}`, { throwIfNoEntry: false })
      : each
    )?.isDirectory();
  return found
    .filter(({ name }) => !name.startsWith("."))
    .map((each) => each.name + (isFolder(each) ? "/" : ""))
    .sort();
}

/**
 * `undefined` if there is no such folder, or its server gives no list. sky-director's own server
 * does.
 */
export async function namesIn(location: string): Promise<string[] | undefined> {
  if (!isUrl(location)) {
    return namesOnDisk(location).catch(() => undefined);
  }
  const names: unknown = await fetch(`${location.replace(/\/$/, "")}/?list`)
    .then((response) => response.json())
    .catch(() => undefined);
  return Array.isArray(names) && names.every((name) => typeof name === "string")
    ? names
    : undefined;
}

/** A file on disk is read only as it is needed. */
export async function openFile(location: string): Promise<Blob> {
  if (!isUrl(location)) {
    const fs = process.getBuiltinModule("node:fs");
    if (!fs.statSync(location, { throwIfNoEntry: false })?.isFile()) {
      throw new Error("there is no such file");
    }
    return fs.openAsBlob(location);
  }
  return (await fetchFile(location)).blob();
}

export const locationIn = (folder: string, path: string): string =>
  resolveLocation(path, `${folder.replace(/[/\\]$/, "")}/file`);

async function sizeOnServer(url: string): Promise<number | undefined> {
  const { ok, headers } = await fetch(url, { method: "HEAD" });
  // A development server answers for any missing file with its front page.
  return ok && !headers.get("content-type")?.includes("html")
    ? Number(headers.get("content-length"))
    : undefined;
}

function checkLinks(root: string, location: string, path: string): void {
  const { realpathSync } = process.getBuiltinModule("node:fs");
  const paths = process.getBuiltinModule("node:path");
  const way = paths.relative(realpathSync(root), realpathSync(location));
  if (way.startsWith(`..${paths.sep}`) || paths.isAbsolute(way)) {
    throw new Error(`The path "${path}" is a link that leaves its root.`);
  }
}

/**
 * The absolute locations that finding a sky has needed, so that a server can give a page those and
 * no more.
 */
export interface Trail {
  readonly files: Set<string>;
  readonly folders: Set<string>;
}

/** A file by itself. */
export function entryAt(location: string, path: string, check?: () => void): Entry {
  let blob: Promise<Blob> | undefined;
  return {
    path,
    label: path,
    async open() {
      check?.();
      // A size past any limit is refused before the file is fetched.
      const size = !blob && isUrl(location) ? await sizeOnServer(location) : undefined;
      if (size !== undefined && size > SKYBOX_LIMITS.imageBytes) {
        return { size, stream: async () => (await fetch(location)).body! };
      }
      return (blob ??= openFile(location).catch((error: Error) =>
        Promise.reject(new Error(`${path} cannot be read: ${error.message}.`)),
      ));
    },
  };
}

/** Loose files, found without regard to case wherever the folder can be listed. */
export function openFolder(root: string, trail: Trail): Volume {
  const listings = new Map<string, Promise<string[] | undefined>>();
  const entry = (path: string): Entry => entryAt(locationIn(root, path), path, () => admit(path));
  function admit(path: string): void {
    if (!isUrl(root)) {
      checkLinks(root, locationIn(root, path), path);
    }
    trail.files.add(locationIn(root, path));
  }
  function listing(folder: string): Promise<string[] | undefined> {
    const location = locationIn(root, `./${folder}`);
    trail.folders.add(location);
    if (!listings.has(folder)) {
      listings.set(folder, namesIn(location));
    }
    return listings.get(folder)!;
  }

  /** `path` as it is spelt on disk. A folder's ends with `/`. */
  async function spelling(path: string): Promise<string | undefined> {
    let found = "";
    for (const step of path.match(/[^/]+\/?/g) ?? []) {
      const name = (await listing(found))?.find((each) => each.toLowerCase() === step);
      if (name === undefined) {
        return undefined;
      }
      found += name;
    }
    return found;
  }

  return {
    async find(path, written = path) {
      if (isUrl(root) && !(await listing(""))) {
        return (await sizeOnServer(locationIn(root, written))) === undefined
          ? undefined
          : entry(written);
      }
      const found = await spelling(path);
      if (found) {
        admit(found);
      }
      return found ? entry(found) : undefined;
    },
    async list(folder, depth) {
      const start = await spelling(folder && `${folder}/`);
      const queue = start === undefined ? [] : [{ at: start, left: depth }];
      const files: Entry[] = [];
      for (const { at, left } of queue) {
        for (const name of (await listing(at)) ?? []) {
          if (!name.endsWith("/")) {
            files.push(entry(at + name));
          } else if (left > 0 && queue.length < MOST_FOLDERS && name !== "node_modules/") {
            queue.push({ at: at + name, left: left - 1 });
          }
        }
      }
      return files;
    },
  };
}
