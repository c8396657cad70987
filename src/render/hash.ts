import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { errorCode } from "./files.js";

// Both are counted in hex digits.
const HASH_LENGTH = 24;
const SHORT_HASH_LENGTH = 8;
const READ_CHUNK_BYTES = 2 ** 20;

/** What `hashFile` gives for a path at which there is nothing. */
export const MISSING_FILE = "missing";
export const FOLDER = "folder";

/** The hash of some bytes, or of any other value's JSON. */
export const hashOf = (value: unknown): string =>
  createHash("sha256")
    .update(value instanceof Uint8Array ? value : JSON.stringify(value))
    .digest("hex")
    .slice(0, HASH_LENGTH);

export const shortHashOf = (value: unknown): string => hashOf(value).slice(0, SHORT_HASH_LENGTH);

/** The `hashOf` a stream's bytes. */
export async function hashStream(
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
): Promise<string> {
  const hash = createHash("sha256");
  for await (const bytes of chunks) {
    hash.update(bytes);
  }
  return hash.digest("hex").slice(0, HASH_LENGTH);
}

/** The `hashOf` a file's bytes; or else MISSING_FILE or FOLDER. */
export async function hashFile(path: string): Promise<string> {
  try {
    return await hashStream(createReadStream(path, { highWaterMark: READ_CHUNK_BYTES }));
  } catch (error) {
    const code = errorCode(error);
    if (code === "EISDIR") {
      return FOLDER;
    }
    if (code === "ENOENT" || code === "ENOTDIR") {
      return MISSING_FILE;
    }
    throw error;
  }
}
