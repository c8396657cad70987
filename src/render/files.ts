import { randomBytes } from "node:crypto";
import { open, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import stubbornFs from "stubborn-fs";
import { shownPath } from "../server/paths.js";
import { EXTENSIONS } from "./state-folder.js";

/** A system error's code, such as "ENOENT", or else "". */
export const errorCode = (error: unknown): string =>
  (error as NodeJS.ErrnoException | undefined)?.code ?? "";

/** A `catch` handler that lets a missing file pass, and throws any other error again. */
export function ignoreMissing(error: unknown): undefined {
  if (errorCode(error) !== "ENOENT") {
    throw error;
  }
  return undefined;
}

export const uniqueName = (): string => randomBytes(8).toString("hex");

/** Windows refuses to move or remove a file while a virus scanner or an indexer has it open. */
const BUSY_FILE_TIMEOUT_MS = 10_000;
const MAX_REMOVE_RETRIES = 10;

export const moveFile = (from: string, to: string): Promise<void> =>
  stubbornFs.retry.rename({ timeout: BUSY_FILE_TIMEOUT_MS })(from, to);

/** A missing file is no error. Node retries only when `recursive` is set. */
export const removeFile = (path: string): Promise<void> =>
  rm(path, { force: true, recursive: true, maxRetries: MAX_REMOVE_RETRIES });

/** Bytes, or a function that writes them to the path that it is given. */
export type Content = Uint8Array | string | ((path: string) => Promise<void>);

/**
 * Makes a file appear whole or not at all, by renaming a temporary file. `tempFolder` must be on
 * the same disk as `path`.
 */
export async function writeAtomically(
  path: string,
  tempFolder: string,
  content: Content,
  beforeRename?: (tempPath: string) => Promise<void>,
): Promise<void> {
  const tempPath = join(tempFolder, uniqueName() + EXTENSIONS.temporary);
  try {
    if (typeof content === "function") {
      await content(tempPath);
    } else {
      await writeFile(tempPath, content);
    }
    // Some file systems report a full disk only when the file is synced.
    const file = await open(tempPath, "r+");
    await file.datasync().finally(() => file.close());
    await beforeRename?.(tempPath);
    await moveFile(tempPath, path);
  } catch (error) {
    await removeFile(tempPath);
    throw error;
  }
}

const MAKE_ROOM = "Make room and run the same command again.";
const DISK_ERRORS: Record<string, string> = {
  ENOSPC: `the disk is full. ${MAKE_ROOM}`,
  EDQUOT: `the disk quota is used up. ${MAKE_ROOM}`,
  EFBIG: `the file is larger than the disk or a limit allows. ${MAKE_ROOM}`,
  EACCES: "permission is denied.",
  EPERM: "permission is denied.",
  EBUSY: "another program has it open.",
  EISDIR: "it is a folder.",
  EROFS: "the disk is read-only.",
  ENOTDIR: "part of that path is a file, not a folder.",
  EEXIST: "part of that path is a file, not a folder.",
  ENAMETOOLONG: "the name is too long.",
};

/** A file system's error, in words that name the output. Any other error is returned as it is. */
export function explainDiskError(error: unknown, output: string): unknown {
  const reason = DISK_ERRORS[errorCode(error)];
  return reason
    ? new Error(`${shownPath(output)} cannot be written: ${reason}`, { cause: error })
    : error;
}
