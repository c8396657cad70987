import { existsSync } from "node:fs";
import { appendFile, readdir, readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { shownPath } from "../server/paths.js";
import { ignoreMissing, uniqueName, writeAtomically, type Content } from "./files.js";
import { hashFile, hashOf } from "./hash.js";
import { EXTENSIONS } from "./state-folder.js";

/** Which render made a file. */
export interface Provenance {
  /** The plan's id. */
  readonly id: string;
  /** For a still or a video: a hash of which frames it holds. */
  readonly holds?: string;
}

/** An output file that a render wrote, or an asset that its page read. It is stored as JSON. */
export interface ManifestEntry extends Provenance {
  readonly hash: string;
  /** An output file's name. */
  readonly file?: string;
  /** An asset's path, from the timeline's folder. */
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

/** The error for files that a render would replace, but did not write. */
export function overwriteError(paths: readonly string[]): Error {
  const first = shownPath(paths[0]);
  const problem =
    paths.length > 1
      ? `${first} and ${paths.length - 1} more exist, and are not as a render left them`
      : `${first} exists, and is not as a render left it`;
  return new Error(`${problem}. Choose another name, or add --force to replace.`);
}

/**
 * The record of what was read and written for one output. Each writer appends to a file of its own,
 * so that it needs no lock on a shared disk.
 */
export class OutputManifest {
  readonly #stateFolder: string;
  readonly #ownFile: string;

  constructor(stateFolder: string) {
    this.#stateFolder = stateFolder;
    this.#ownFile = this.#newFile();
  }

  /** The entries of every writer. */
  async read(): Promise<ManifestEntry[]> {
    const names = await readdir(this.#stateFolder);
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
    await appendFile(this.#ownFile, formatLine(entry));
  }

  /** Writes one plan's entries, each once, to a new file. The older files may then be removed. */
  async compact(planId: string): Promise<void> {
    const entries = (await this.read()).filter((entry) => entry.id === planId);
    const lines = new Set(entries.map(formatLine));
    await writeAtomically(this.#newFile(), this.#stateFolder, [...lines].join(""));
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
      if (!force && existsSync(path) && !(await this.#isRecorded(path))) {
        throw overwriteError([path]);
      }
      const hash = content instanceof Uint8Array ? hashOf(content) : await hashFile(tempPath);
      await this.add({ ...provenance, file: basename(path), hash });
    });
  }

  /** Whether a file is still as some render left it. */
  async #isRecorded(path: string): Promise<boolean> {
    const file = basename(path);
    const hash = await hashFile(path);
    const entries = await this.read();
    return entries.some((entry) => entry.file === file && entry.hash === hash);
  }

  #newFile(): string {
    return join(this.#stateFolder, uniqueName() + EXTENSIONS.manifest);
  }
}
