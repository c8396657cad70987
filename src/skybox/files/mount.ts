import { absoluteLocation, isUrl } from "../../timeline/files.js";
import type { Engine } from "../../timeline/skyboxes.js";
import { openArchive } from "./archive.js";
import { entryAt, locationIn, namesIn, openFolder, type Trail } from "./folder.js";
import { IMAGE_NAME, innerPath, nameOf, volumeOf, type Entry, type Volume } from "./volume.js";

/** A path in Node, a URL, or a file that a user picked or dropped. */
export type SkyboxSource = string | URL | File;

const ARCHIVE_NAME = /\.(pk3|zip)$/i;

/** Sources mounted together, as a game mounts them. */
export class Mount {
  /** The lowest priority first. */
  readonly volumes: Volume[] = [];
  /** The scripts and maps that were themselves given as sources. */
  readonly named: Entry[] = [];
  /** The same for images and base paths, by their paths in the volumes. */
  readonly pictures: string[] = [];
  readonly trail: Trail = { files: new Set(), folders: new Set() };

  /** Throws for a path that leaves its root. */
  async find(written: string): Promise<Entry | undefined> {
    const path = innerPath(written);
    for (const volume of this.volumes.toReversed()) {
      const entry = await volume.find(path, written.replaceAll("\\", "/").replace(/^\/+/, ""));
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

export async function mount(sources: readonly SkyboxSource[], engine?: Engine): Promise<Mount> {
  const mounted = new Mount();
  const archives = new Map<string | File, string>();
  const roots = new Set<string>();
  const picked: Entry[] = [];

  async function addGame(root: string): Promise<void> {
    roots.add(root);
    mounted.trail.folders.add(root);
    for (const name of (await namesIn(root)) ?? []) {
      if (/\.pk3$/i.test(name)) archives.set(locationIn(root, name), name);
    }
  }

  async function addLocation(location: string): Promise<void> {
    const name = labelOf(location);
    if (ARCHIVE_NAME.test(name)) {
      return void archives.set(location, name);
    }
    const folder = parentOf(location);
    if (/\.(shader|bsp)$/i.test(name)) {
      mounted.trail.files.add(location);
      mounted.named.push(entryAt(location, name));
      await addGame(
        /^(scripts|maps)$/i.test(labelOf(folder.replace(/\/$/, ""))) ? parentOf(folder) : folder,
      );
    } else if (name === "" || (!IMAGE_NAME.test(name) && (await namesIn(location)))) {
      await addGame(location);
    } else {
      roots.add(folder);
      mounted.pictures.push(name);
    }
  }

  function addFile(file: File): void {
    // A picked folder's own name is no part of the paths in it.
    const path = file.webkitRelativePath?.replace(/^[^/]*\//, "") || file.name;
    if (ARCHIVE_NAME.test(path)) {
      archives.set(file, file.name);
    } else {
      picked.push({ path, label: path, open: () => Promise.resolve(file) });
    }
    if (!file.webkitRelativePath && IMAGE_NAME.test(path)) {
      mounted.pictures.push(path);
    }
    if (!file.webkitRelativePath && /\.(shader|bsp)$/i.test(path)) {
      mounted.named.push(picked[picked.length - 1]);
    }
  }

  for (const source of sources) {
    await (source instanceof Blob
      ? Promise.resolve(addFile(source))
      : addLocation(absoluteLocation(source)));
  }
  const sorted = [...archives].sort(
    ([, a], [, b]) =>
      Number(a.toLowerCase() > b.toLowerCase()) - Number(a.toLowerCase() < b.toLowerCase()),
  );
  const paks: Volume[] = [];
  for (const [source, name] of sorted) {
    paks.push(await openArchive(source, name));
  }
  const loose = [...[...roots].map((root) => openFolder(root, mounted.trail)), volumeOf(picked)];
  mounted.volumes.push(...(engine === "warfork" ? [...loose, ...paks] : [...paks, ...loose]));
  for (const source of archives.keys()) {
    if (typeof source === "string") mounted.trail.files.add(source);
  }
  return mounted;
}
