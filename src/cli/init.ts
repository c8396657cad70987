import { lstatSync, statSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import type { Command } from "commander";
import { explainDiskError } from "../render/files.js";
import { PACKAGE_ROOT } from "../server/installed.js";

/**
 * Each new file, and where in this package it comes from. The schemas are copied, so that an editor
 * finds them however this was installed.
 */
const FILES = {
  "timeline.json": "examples/starter/timeline.json",
  "acts/night.json": "examples/starter/acts/night.json",
  "scene.js": "examples/starter/scene.js",
  "schema/timeline.schema.json": "dist/timeline.schema.json",
  "schema/act.schema.json": "dist/act.schema.json",
};

/** Whether something has a new file's name, or a file stands where one of its folders should be. */
function isInTheWay(folder: string, name: string): boolean {
  const parent = join(folder, name, "..");
  const blocked = [folder, parent].some(
    (path) => statSync(path, { throwIfNoEntry: false })?.isDirectory() === false,
  );
  return blocked || lstatSync(join(folder, name), { throwIfNoEntry: false }) !== undefined;
}

const quoteForShell = (path: string): string => (/^[\w./-]+$/.test(path) ? path : `"${path}"`);

async function writeNewFile(path: string, bytes: Uint8Array): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    // The flag "wx" refuses to replace a file that has appeared since the folder was checked.
    await writeFile(path, bytes, { flag: "wx" });
  } catch (error) {
    throw explainDiskError(error, resolve(path));
  }
  console.log(path);
}

async function init(folder: string): Promise<void> {
  const taken = Object.keys(FILES).filter((name) => isInTheWay(folder, name));
  if (taken.length > 0) {
    const paths = taken.map((name) => join(folder, name)).join(", ");
    throw new Error(
      `Nothing was written: there is already a file at ${paths}.\n` +
        "Name a new folder: sky-director init my-film",
    );
  }
  for (const [name, source] of Object.entries(FILES)) {
    const bytes = await readFile(join(PACKAGE_ROOT, source));
    await writeNewFile(join(folder, name), bytes);
  }
  const folderArgument = folder === "." ? "" : ` ${quoteForShell(folder)}`;
  console.error(
    `\nWatch it while you edit:  npx sky-director play${folderArgument}` +
      `\nThen render it:           npx sky-director render${folderArgument} ` +
      "-o film.mp4 --size 360p",
  );
}

export function addInit(program: Command): void {
  program
    .command("init")
    .description("start a small film of your own; overwrites nothing")
    .argument("[folder]", "where to put it", ".")
    .action(init);
}
