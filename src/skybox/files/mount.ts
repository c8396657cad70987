import { absoluteLocation, isUrl } from "../../timeline/files.js";
import type { Engine } from "../../timeline/skyboxes.js";
import { openArchive } from "./archive.js";
import { entryAt, locationIn, namesIn, openFolder, type UsedPaths } from "./folder.js";
import { IMAGE_NAME, innerPath, nameOf, volumeOf, type Entry, type Volume } from "./volume.js";

/** A path in Node, a URL, or a file that a user picked or dropped. */
export type SkyboxSource = string | URL | File;

const ARCHIVE_NAME = /\.(pk3|zip)$/i;
const SCRIPT_OR_MAP_NAME = /\.(shader|bsp)$/i;

/** Sources mounted together, as a game mounts them. */
export class Mount {
  /** The lowest priority first. */
  readonly volumes: Volume[] = [];
  /** The scripts and maps that were themselves given as sources. */
  readonly givenFiles: Entry[] = [];
  /** The same for images and base paths, by their paths in the volumes. */
  readonly givenImages: string[] = [];
  readonly used: UsedPaths = { files: new Set(), folders: new Set() };

  /** Throws for a path that leaves its root. */
  async find(written: string): Promise<Entry | undefined> {
    const path = innerPath(written);
    const inOwnCase = written.replaceAll("\\", "/").replace(/^\/+/, "");
    for (const volume of this.volumes.toReversed()) {
      const entry = await volume.find(path, inOwnCase);
      if (entry) {
        return entry;
      }
    }
    return undefined;
  }

  /**
   * The matching files of each volume, the lowest priority first, without those that a higher
   * volume replaces.
   */
  async list(folder: string, depth: number, pattern: RegExp): Promise<Entry[][]> {
    const lists = await Promise.all(
      this.volumes.map(async (volume) =>
        (await volume.list(folder, depth)).filter(({ path }) => pattern.test(path)),
      ),
    );
    const winners = new Map(lists.flat().map((entry) => [innerPath(entry.path), entry]));
    return lists.map((list) =>
      list.filter((entry) => winners.get(innerPath(entry.path)) === entry),
    );
  }
}

/** A file's name. A URL that has none, such as a blob's, can give one after `#`. */
function labelOf(location: string): string {
  if (!isUrl(location)) {
    return nameOf(location);
  }
  const { hash, pathname } = new URL(location);
  return decodeURIComponent(hash.slice(1) || nameOf(pathname));
}

const parentOf = (location: string): string => locationIn(location, "..");

/** By character codes, ignoring case, and so the same in every locale. */
function compareNames(a: string, b: string): number {
  if (a.toLowerCase() === b.toLowerCase()) {
    return 0;
  }
  return a.toLowerCase() < b.toLowerCase() ? -1 : 1;
}

export async function mount(sources: readonly SkyboxSource[], engine?: Engine): Promise<Mount> {
  const mounted = new Mount();
  const archives = new Map<string | File, string>();
  const roots = new Set<string>();
  const picked: Entry[] = [];

  async function addGame(root: string): Promise<void> {
    roots.add(root);
    mounted.used.folders.add(root);
    for (const name of (await namesIn(root)) ?? []) {
      if (/\.pk3$/i.test(name)) {
        archives.set(locationIn(root, name), name);
      }
    }
  }

  async function addLocation(location: string): Promise<void> {
    const name = labelOf(location);
    if (ARCHIVE_NAME.test(name)) {
      archives.set(location, name);
      return;
    }
    const folder = parentOf(location);
    if (SCRIPT_OR_MAP_NAME.test(name)) {
      mounted.used.files.add(location);
      mounted.givenFiles.push(entryAt(location, name));
      const folderName = labelOf(folder.replace(/\/$/, ""));
      const isInGame = /^(scripts|maps)$/i.test(folderName);
      await addGame(isInGame ? parentOf(folder) : folder);
    } else if (name === "" || (!IMAGE_NAME.test(name) && (await namesIn(location)))) {
      await addGame(location);
    } else {
      roots.add(folder);
      mounted.givenImages.push(name);
    }
  }

  function addFile(file: File): void {
    // A picked folder's own name is no part of the paths in it.
    const path = file.webkitRelativePath?.replace(/^[^/]*\//, "") || file.name;
    if (ARCHIVE_NAME.test(path)) {
      archives.set(file, file.name);
      return;
    }
    const entry = { path, label: path, open: () => Promise.resolve(file) };
    picked.push(entry);
    const isAlone = !file.webkitRelativePath;
    if (isAlone && IMAGE_NAME.test(path)) {
      mounted.givenImages.push(path);
    } else if (isAlone && SCRIPT_OR_MAP_NAME.test(path)) {
      mounted.givenFiles.push(entry);
    }
  }

  for (const source of sources) {
    if (source instanceof Blob) {
      addFile(source);
    } else {
      await addLocation(absoluteLocation(source));
    }
  }
  const sorted = [...archives].sort(([, a], [, b]) => compareNames(a, b));
  const paks: Volume[] = [];
  for (const [source, name] of sorted) {
    paks.push(await openArchive(source, name));
  }
  const folders = [...roots].map((root) => openFolder(root, mounted.used));
  const loose = [...folders, volumeOf(picked)];
  // In Warfork an archive's file wins over a loose one, and in Quake 3 the loose one wins.
  mounted.volumes.push(...(engine === "warfork" ? [...loose, ...paks] : [...paks, ...loose]));
  for (const source of archives.keys()) {
    if (typeof source === "string") {
      mounted.used.files.add(source);
    }
  }
  return mounted;
}
