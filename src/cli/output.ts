import { mkdir, writeFile } from "node:fs/promises";
import { dirname, extname } from "node:path";
import { messageOf } from "../timeline/errors.js";

const WRITE_ERRORS: Record<string, string> = {
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  EROFS: "the disk is read-only",
  EISDIR: "it is a folder",
  ENOTDIR: "a file stands where its folder should be",
  EEXIST: "a file is in the way",
  ENOSPC: "the disk is full",
};

/** Which of `formats` a file's name asks for. */
export function formatOf<Format extends string>(path: string, formats: readonly Format[]): Format {
  const format = formats.find((each) => extname(path).toLowerCase() === `.${each}`);
  if (!format) {
    const extensions = formats.map((each) => `.${each}`).join(" or ");
    throw new Error(`The output's name must end in ${extensions}, and "${path}" does not.`);
  }
  return format;
}

/** Writes a command's result, with its folder, and prints where it is. */
export async function writeOutput(
  path: string,
  data: string | Uint8Array,
  flag = "w",
): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, data, { flag });
  } catch (error) {
    const { code = "" } = error as NodeJS.ErrnoException;
    throw new Error(`${path} cannot be written: ${WRITE_ERRORS[code] ?? messageOf(error)}.`);
  }
  console.log(path);
}
