import { appendFile, readdir, readFile, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { shownPath } from "../server/paths.js";
import { ignoreMissing, uniqueName, writeAtomically, type Content } from "./files.js";
import { FOLDER, hashFile, hashOf, MISSING_FILE } from "./hash.js";
import { objectionTo, overwriteError, type Provenance } from "./origin.js";
import { EXTENSIONS } from "./state-folder.js";

/** A file that a command wrote, or an asset that its page read. It is stored as JSON. */
export interface ManifestEntry extends Provenance {
  /** Of the file's bytes; or for a segment, of its video's origin. */
  readonly hash: string;
  /** An output file's name. */
  readonly file?: string;
  /** A segment's name. */
  readonly segment?: string;
  /** An asset's URL, or its path from the timeline's folder. */
  readonly asset?: string;
}

/** The line break comes first, so that a line that was cut short does not spoil the next. */
const formatLine = (entry: ManifestEntry): string => `\n${JSON.stringify(entry)}`;

/** A line that a kill or a full disk cut short is no entry. */
function parseLine(line: string): ManifestEntry[] {
  try {
    return [JSON.parse(line) as ManifestEntry];
  } catch {
    return [];
  }
}

/**
 * The record of what was read and written for one output. Each writer appends to a file of its own,
 * so that it needs no lock on a shared disk.
 */
export class OutputManifest {
  readonly #stateFolder: string;
  readonly #ownFile: string;
  #bytesAdded = 0;

  constructor(stateFolder: string, writer = uniqueName()) {
    this.#stateFolder = stateFolder;
    this.#ownFile = this.#fileOf(writer);
  }

  /** The entries of every writer. */
  async read(): Promise<ManifestEntry[]> {
    const names = (await readdir(this.#stateFolder).catch(ignoreMissing)) ?? [];
    const entries: ManifestEntry[][] = [];
    for (const name of names.filter((each) => each.endsWith(EXTENSIONS.manifest))) {
      const text = await readFile(join(this.#stateFolder, name), "utf8").catch(ignoreMissing);
      // Another process has compacted the manifest since the folder was listed.
      if (text === undefined) {
        return this.read();
      }
      entries.push(text.split("\n").filter(Boolean).flatMap(parseLine));
    }
    return entries.flat();
  }

  async add(entry: ManifestEntry): Promise<void> {
    const line = formatLine(entry);
    await appendFile(this.#ownFile, line);
    this.#bytesAdded += Buffer.byteLength(line);
  }

  /** Whether all that this writer added is still in its file, which a later render relies on. */
  async isIntact(): Promise<boolean> {
    const stats = await stat(this.#ownFile).catch(ignoreMissing);
    return (stats?.size ?? 0) === this.#bytesAdded;
  }

  /** Writes these entries, each once, to a new file. The older files may then be removed. */
  async rewrite(entries: readonly ManifestEntry[]): Promise<void> {
    const lines = new Set(entries.map(formatLine));
    await writeAtomically(this.#fileOf(uniqueName()), this.#stateFolder, [...lines].join(""));
  }

  /** Rejects if there is a folder at `path`, or without `force` a file of another origin. */
  async checkReplaceable(path: string, wanted: Provenance, force: boolean): Promise<void> {
    const hash = await hashFile(path);
    if (hash === FOLDER) {
      throw new Error(`${shownPath(path)} cannot be written: it is a folder.`);
    }
    if (force || hash === MISSING_FILE) {
      return;
    }
    const file = basename(path);
    const entries = await this.read();
    const records = entries.filter((entry) => entry.file === file && entry.hash === hash);
    const objection = objectionTo(path, records, wanted);
    if (objection) {
      throw overwriteError(path, objection);
    }
  }

  /**
   * Writes an output file. Its entry goes first, so that no crash leaves a file of ours looking
   * like someone else's.
   */
  async writeOutput(
    path: string,
    content: Content,
    provenance: Provenance,
    force: boolean,
  ): Promise<void> {
    await writeAtomically(path, this.#stateFolder, content, async (tempPath) => {
      await this.checkReplaceable(path, provenance, force);
      const hash = content instanceof Uint8Array ? hashOf(content) : await hashFile(tempPath);
      await this.add({ ...provenance, file: basename(path), hash });
    });
  }

  #fileOf(writer: string): string {
    return join(this.#stateFolder, writer + EXTENSIONS.manifest);
  }
}
