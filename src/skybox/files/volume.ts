import { checkBytes } from "../limits.js";

/** One file, wherever it lies. */
export interface Entry {
  /** Its path in the volume. */
  readonly path: string;
  /** How a message names it. */
  readonly label: string;
  open(): Promise<{
    size: number;
    stream(): ReadableStream<Uint8Array> | Promise<ReadableStream<Uint8Array>>;
  }>;
}

/**
 * A folder, an archive, or some files that a user picked. Paths are in lower case, with `/` between
 * folders.
 */
export interface Volume {
  /**
   * `written` is the same path in its own case, for a server that cannot be asked what it holds.
   */
  find(path: string, written?: string): Promise<Entry | undefined>;
  /** The files in `folder`, and in its folders down to `depth`. */
  list(folder: string, depth: number): Promise<Entry[]>;
}

export const IMAGE_NAME = /\.(tga|jpe?g|png|ktx|bmp|webp|hdr|exr|pcx)$/i;

export const nameOf = (path: string): string => path.slice(path.search(/[^/\\]*$/));

/** Nearly every path of a game, which has thousands. */
const PLAIN_PATH = /^([\w-]+\/)*[\w-][\w.-]*$/;

/** A path from a script or an archive, as volumes know it. Throws if it leaves its root. */
export function innerPath(written: string): string {
  if (PLAIN_PATH.test(written)) {
    return written.toLowerCase();
  }
  const steps = written
    .toLowerCase()
    .split(/[/\\]/)
    .filter((step) => step !== "" && step !== ".");
  if (steps.includes("..") || /^[a-z]+:/.test(steps[0] ?? "")) {
    throw new Error(`The path "${written}" leaves its root.`);
  }
  return steps.join("/");
}

/** A volume of files that are all known already. */
export function volumeOf(entries: readonly Entry[]): Volume {
  const byPath = new Map(entries.map((entry) => [innerPath(entry.path), entry]));
  return {
    find: (path) => Promise.resolve(byPath.get(path)),
    list(folder, depth) {
      const prefix = folder && `${folder}/`;
      const mostSlashes = depth + prefix.split("/").length - 1;
      const shallowPath = new RegExp(`^([^/]*/){0,${mostSlashes}}[^/]*$`);
      const found: Entry[] = [];
      byPath.forEach((entry, path) => {
        if (path.startsWith(prefix) && shallowPath.test(path)) {
          found.push(entry);
        }
      });
      return Promise.resolve(found);
    },
  };
}

/** `length` bytes from `offset`. Nothing before them is kept, and nothing after them is read. */
export async function readRange(
  entry: Entry,
  offset: number,
  length: number,
): Promise<Uint8Array<ArrayBuffer>> {
  const bytes = new Uint8Array(length);
  try {
    const file = await entry.open();
    const reader = (await file.stream()).getReader();
    // Where the next chunk falls in `bytes`. It is below 0 until the range begins.
    let at = -offset;
    while (at < length) {
      const { value } = await reader.read();
      if (!value) {
        throw new Error("it ends too soon");
      }
      if (at + value.length > 0) {
        bytes.set(value.subarray(Math.max(0, -at), length - at), Math.max(0, at));
      }
      at += value.length;
    }
    // What follows is not wanted, and neither are its faults.
    void reader.cancel().catch(() => {});
  } catch (error) {
    const reason = (error as Error).message || "it cannot be inflated";
    throw new Error(`${entry.label} is damaged or cut short: ${reason}.`, { cause: error });
  }
  return bytes;
}

export async function readEntry(entry: Entry, mostBytes: number): Promise<Uint8Array<ArrayBuffer>> {
  const { size } = await entry.open();
  checkBytes(entry.label, size, mostBytes);
  return readRange(entry, 0, size);
}
