import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll } from "vitest";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const CLI = join(ROOT, "dist/cli.js");

const folders = [];
afterAll(() =>
  folders.splice(0).forEach((folder) => rmSync(folder, { recursive: true, force: true })),
);

/** Writes files into a folder. An object becomes JSON, one field a line. */
export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    const isRaw = typeof content === "string" || content instanceof Uint8Array;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, isRaw ? content : JSON.stringify(content, null, 2));
  }
}

/**
 * A new folder with these files, removed after the test file. Its name has a space and an accent,
 * as users' do.
 */
export function folderWith(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "sky café ")));
  folders.push(folder);
  writeFiles(folder, files);
  return folder;
}

/** Command-line arguments that hold no spaces, from one string. */
export const words = (text) => text.split(" ");

const MAX_OUTPUT_BYTES = 2 ** 28;

/**
 * Runs the built command line in a folder. `code` is its exit code, or the signal that killed it.
 */
export function runCommand(cwd, ...args) {
  const options = { cwd, maxBuffer: MAX_OUTPUT_BYTES };
  return new Promise((resolve) => {
    execFile(process.execPath, [CLI, ...args], options, (error, stdout, stderr) => {
      const code = error ? (error.code ?? error.signal) : 0;
      resolve({ code, stdout, stderr });
    });
  });
}
