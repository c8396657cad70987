import { mkdir } from "node:fs/promises";
import { extname, resolve } from "node:path";
import { Option } from "commander";
import { explainDiskError } from "../render/files.js";
import { hashOf } from "../render/hash.js";
import { projectName } from "../render/origin.js";
import { OutputManifest } from "../render/output-manifest.js";
import { stateFolderOf } from "../render/state-folder.js";

export interface OutputFlags {
  output: string;
  force?: boolean;
}

export const forceOption = (): Option =>
  new Option("--force", "replace a file that is not this command's own earlier output");

/** Which of `formats` a file's name asks for. */
export function formatOf<Format extends string>(path: string, formats: readonly Format[]): Format {
  const format = formats.find((each) => extname(path).toLowerCase() === `.${each}`);
  if (!format) {
    const extensions = formats.map((each) => `.${each}`).join(" or ");
    throw new Error(`The output's name must end in ${extensions}, and "${path}" does not.`);
  }
  return format;
}

/**
 * Makes a command's result, writes it and prints where it is. Rejects before `make` is called if
 * that would replace anything but what this command made from this timeline.
 */
export async function writeOutput(
  command: string,
  timelinePath: string,
  { output, force = false }: OutputFlags,
  make: () => string | Uint8Array | Promise<string | Uint8Array>,
): Promise<void> {
  const path = resolve(output);
  const stateFolder = stateFolderOf(path);
  const manifest = new OutputManifest(stateFolder, command);
  const origin = { command, project: projectName(timelinePath, path) };
  const provenance = { id: hashOf(origin), origin };
  function explain(error: unknown): never {
    throw explainDiskError(error, path);
  }
  await manifest.checkReplaceable(path, provenance, force).catch(explain);
  const content = await make();
  await mkdir(stateFolder, { recursive: true }).catch(explain);
  await manifest.writeOutput(path, content, provenance, force).catch(explain);
  console.log(output);
}
