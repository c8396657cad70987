import { createHash, randomBytes } from "node:crypto";
import { createReadStream } from "node:fs";
import { open, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { shownPath } from "../server/paths.js";

const HASH_LENGTH = 24;

export const hashOf = (value: unknown): string =>
  createHash("sha256")
    .update(value instanceof Uint8Array ? value : JSON.stringify(value))
    .digest("hex")
    .slice(0, HASH_LENGTH);

export const codeOf = (error: unknown): string =>
  (error as NodeJS.ErrnoException | undefined)?.code ?? "";

/** The `hashOf` a file's bytes; else "missing", or "folder". */
export async function hashFile(path: string): Promise<string> {
  const hash = createHash("sha256");
  try {
    for await (const bytes of createReadStream(path, { highWaterMark: 2 ** 20 })) {
      hash.update(bytes as Buffer);
    }
  } catch (error) {
    if (["ENOENT", "ENOTDIR", "EISDIR"].includes(codeOf(error))) {
      return codeOf(error) === "EISDIR" ? "folder" : "missing";
    }
    throw error;
  }
  return hash.digest("hex").slice(0, HASH_LENGTH);
}

export const uniqueName = (): string => randomBytes(8).toString("hex");

/** Bytes, or a function that writes them to the path that it is given. */
export type Content = Uint8Array | string | ((path: string) => Promise<void>);

/**
 * Makes a file appear whole or not at all, by way of a draft in the folder `drafts`, on the same
 * disk.
 */
export async function writeWhole(
  path: string,
  drafts: string,
  content: Content,
  beforeRename?: (draft: string) => Promise<void>,
): Promise<void> {
  const draft = join(drafts, `${uniqueName()}.draft`);
  try {
    await (typeof content === "function" ? content(draft) : writeFile(draft, content));
    // Some file systems report a full disk only here.
    const file = await open(draft, "r+");
    await file.datasync().finally(() => file.close());
    await beforeRename?.(draft);
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { force: true });
    throw error;
  }
}

const CARRY_ON = "Make room and run the same command, and it carries on.";
const DISK_FAULTS: Record<string, string> = {
  ENOSPC: `the disk is full. ${CARRY_ON}`,
  EDQUOT: `the disk quota is used up. ${CARRY_ON}`,
  EFBIG: `the file is larger than the disk or a limit allows. ${CARRY_ON}`,
  EACCES: "permission is denied.",
  EPERM: "permission is denied.",
  EROFS: "the disk is read-only.",
  ENOTDIR: "part of that path is a file, not a folder.",
  EEXIST: "part of that path is a file, not a folder.",
  ENAMETOOLONG: "the name is too long.",
};

/** A file system's error, in words that name the output. Any other error is returned as it is. */
export function explainDiskFault(error: unknown, output: string): unknown {
  const fault = DISK_FAULTS[codeOf(error)];
  return fault
    ? new Error(`${shownPath(output)} cannot be written: ${fault}`, { cause: error })
    : error;
}
