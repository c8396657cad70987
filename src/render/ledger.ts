import { existsSync } from "node:fs";
import { appendFile, readdir, readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { shownPath } from "../server/paths.js";
import { codeOf, hashFile, hashOf, uniqueName, writeWhole, type Content } from "./files.js";

/** A file that a render wrote beside the state folder, or an asset that its page read. */
export interface Entry {
  /** The plan's. */
  readonly id: string;
  readonly hash: string;
  readonly file?: string;
  /** For a still or a video: which frames it holds. */
  readonly holds?: string;
  /** From the timeline's folder. */
  readonly asset?: string;
}

const lineOf = (entry: Entry): string => `\n${JSON.stringify(entry)}`;

/** A line that a kill or a full disk cut short is no entry. */
function parseLine(line: string): Entry[] {
  try {
    return [JSON.parse(line) as Entry];
  } catch {
    return [];
  }
}

export function refuseForeign(paths: readonly string[]): never {
  const which =
    paths.length > 1
      ? `${shownPath(paths[0])} and ${paths.length - 1} more exist, and are not`
      : `${shownPath(paths[0])} exists, and is not`;
  throw new Error(
    `${which} as a render left ${paths.length > 1 ? "them" : "it"}. Choose another name, or add --force to replace.`,
  );
}

/**
 * The record of one output. Each writer appends to a page of its own, so that it needs no lock on a
 * shared disk.
 */
export class Ledger {
  readonly #state: string;
  readonly #page: string;

  constructor(state: string) {
    this.#state = state;
    this.#page = join(state, `${uniqueName()}.ledger`);
  }

  async read(): Promise<Entry[]> {
    const entries: Entry[][] = [];
    for (const name of (await readdir(this.#state)).filter((each) => each.endsWith(".ledger"))) {
      const text = await readFile(join(this.#state, name), "utf8").catch((error: unknown) =>
        codeOf(error) === "ENOENT" ? undefined : Promise.reject(error),
      );
      // The pages were merged meanwhile.
      if (text === undefined) {
        return this.read();
      }
      entries.push(text.split("\n").filter(Boolean).flatMap(parseLine));
    }
    return entries.flat();
  }

  async add(entry: Entry): Promise<void> {
    await appendFile(this.#page, lineOf(entry));
  }

  /** Writes a new page that holds `entries`. */
  async merge(entries: readonly Entry[]): Promise<void> {
    await writeWhole(
      join(this.#state, `${uniqueName()}.ledger`),
      this.#state,
      [...new Set(entries.map(lineOf))].join(""),
    );
  }

  /**
   * Writes an output. Its entry goes first, so that no crash leaves a file of ours looking like
   * someone else's.
   */
  async publish(
    path: string,
    content: Content,
    stamp: Pick<Entry, "id" | "holds">,
    force: boolean,
  ): Promise<void> {
    const file = basename(path);
    await writeWhole(path, this.#state, content, async (draft) => {
      if (!force && existsSync(path)) {
        const present = await hashFile(path);
        if (!(await this.read()).some((entry) => entry.file === file && entry.hash === present)) {
          refuseForeign([path]);
        }
      }
      await this.add({
        ...stamp,
        file,
        hash: content instanceof Uint8Array ? hashOf(content) : await hashFile(draft),
      });
    });
  }
}
