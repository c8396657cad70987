import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Gives `work` a new folder, and removes the folder afterwards. */
export async function inScratchFolder(work) {
  const folder = mkdtempSync(join(tmpdir(), "sky-bench-"));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
