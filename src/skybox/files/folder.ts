import { fetchFile, isUrl, resolveLocation } from "../../timeline/files.js";
import { SKYBOX_LIMITS } from "../limits.js";
import type { Entry, Volume } from "./volume.js";

/** Folders that one search for skies looks into. */
const MOST_FOLDERS = 2000;

/** What a folder holds, in order. The name of a folder ends with `/`. */
export async function namesOnDisk(path: string): Promise<string[]> {
  const fs = process.getBuiltinModule("node:fs");
  const entries = await fs.promises.readdir(path, { withFileTypes: true });
  const visible = entries.filter(({ name }) => !name.startsWith("."));
  const names = visible.map((entry) => {
    const target = entry.isSymbolicLink()
      ? fs.statSync(`${path}/${entry.name}`, { throwIfNoEntry: false })
      : entry;
    return target?.isDirectory() ? `${entry.name}/` : entry.name;
  });
  return names.sort();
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
  const isList = Array.isArray(names) && names.every((name) => typeof name === "string");
  return isList ? names : undefined;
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
  const exists = ok && !headers.get("content-type")?.includes("html");
  return exists ? Number(headers.get("content-length")) : undefined;
}

function checkLinks(root: string, location: string, path: string): void {
  const { realpathSync } = process.getBuiltinModule("node:fs");
  const paths = process.getBuiltinModule("node:path");
  const fromRoot = paths.relative(realpathSync(root), realpathSync(location));
  if (fromRoot.startsWith(`..${paths.sep}`) || paths.isAbsolute(fromRoot)) {
    throw new Error(`The path "${path}" is a link that leaves its root.`);
  }
}

/**
 * The absolute locations that finding a sky has needed, so that a server can give a page those and
 * no more.
 */
export interface UsedPaths {
  readonly files: Set<string>;
  readonly folders: Set<string>;
}

/** A file by itself. `check` runs before it is opened, and may throw. */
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
      blob ??= openFile(location).catch((error: Error) => {
        throw new Error(`${path} cannot be read: ${error.message}.`);
      });
      return blob;
    },
  };
}

/** Loose files, found without regard to case wherever the folder can be listed. */
export function openFolder(root: string, used: UsedPaths): Volume {
  const listings = new Map<string, Promise<string[] | undefined>>();
  const entry = (path: string): Entry =>
    entryAt(locationIn(root, path), path, () => checkAndRecord(path));
  function checkAndRecord(path: string): void {
    if (!isUrl(root)) {
      checkLinks(root, locationIn(root, path), path);
    }
    used.files.add(locationIn(root, path));
  }
  function listing(folder: string): Promise<string[] | undefined> {
    const location = locationIn(root, `./${folder}`);
    used.folders.add(location);
    if (!listings.has(folder)) {
      listings.set(folder, namesIn(location));
    }
    return listings.get(folder)!;
  }

  /** `path` as it is spelt on disk. A folder's ends with `/`. */
  async function spellingOf(path: string): Promise<string | undefined> {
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
      const isUnlisted = isUrl(root) && !(await listing(""));
      if (isUnlisted) {
        const size = await sizeOnServer(locationIn(root, written));
        return size === undefined ? undefined : entry(written);
      }
      const found = await spellingOf(path);
      if (!found) {
        return undefined;
      }
      checkAndRecord(found);
      return entry(found);
    },
    async list(folder, depth) {
      const start = await spellingOf(folder && `${folder}/`);
      const queue = start === undefined ? [] : [{ at: start, depthLeft: depth }];
      const files: Entry[] = [];
      for (const { at, depthLeft } of queue) {
        for (const name of (await listing(at)) ?? []) {
          if (!name.endsWith("/")) {
            files.push(entry(at + name));
          } else if (depthLeft > 0 && queue.length < MOST_FOLDERS && name !== "node_modules/") {
            queue.push({ at: at + name, depthLeft: depthLeft - 1 });
          }
        }
      }
      return files;
    },
  };
}
