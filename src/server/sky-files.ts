import { dirname, resolve } from "node:path";
import { readGltfJson } from "../rig/cell/gltf-json.js";
import { cellFileError } from "../timeline/cell.js";
import { isUrl, resolveLocation } from "../timeline/files.js";
import type { Timeline } from "../timeline/timeline.js";
import { labelsOf } from "../timeline/usage.js";
import { isInside, whyNotAFile } from "./paths.js";
import type { AccessCheck } from "./scene-bundle.js";

/** The absolute paths of those locations that are not URLs, each once. */
function localPaths(locations: string[]): string[] {
  const paths = locations.filter((location) => !isUrl(location));
  return [...new Set(paths.map((path) => resolve(path)))];
}

/** A cell object's model or texture, and the files that a model refers to. */
async function cellFilesOf(
  timeline: Timeline,
  name: string,
  field: "model" | "texture",
  written: string,
): Promise<string[]> {
  const path = resolveLocation(written, timeline.location);
  if (isUrl(path)) {
    return [];
  }
  try {
    const reason = whyNotAFile(path);
    if (reason) {
      throw new Error(reason);
    }
    const { buffers = [], images = [] } = field === "model" ? await readGltfJson(path) : {};
    // What a model refers to is served only from under its own folder.
    const referenced = [...buffers, ...images].flatMap(({ uri }) =>
      uri && !isUrl(uri) ? [resolve(dirname(path), decodeURIComponent(uri))] : [],
    );
    return [path, ...referenced.filter((each) => isInside(dirname(path), each))];
  } catch (error) {
    throw cellFileError(timeline, name, field, written, error);
  }
}

/**
 * The files of a timeline's sky cell, skyboxes and LUTs, and the folders in which they are looked
 * for. One that cannot be used is refused here, before a browser starts.
 */
export async function skyFilesOf(
  timeline: Timeline,
  checkAccess?: AccessCheck,
): Promise<{ files: string[]; folders: string[] }> {
  const cellFiles = timeline.cell.flatMap(({ model, texture }) => [model, texture]);
  const skyboxSources = timeline.skyboxes.flatMap(({ sources }) => sources);
  const luts = labelsOf(timeline, "lens.lut.file");
  const locations = [...cellFiles, ...skyboxSources, ...luts]
    .filter((written) => written !== undefined)
    .map((written) => resolveLocation(written, timeline.location));
  for (const path of localPaths(locations)) {
    await checkAccess?.(path);
  }
  const folders: string[] = [];
  const files = luts.map((written) => resolveLocation(written, timeline.location));
  for (const object of timeline.cell) {
    for (const field of ["model", "texture"] as const) {
      if (object[field] !== undefined) {
        files.push(...(await cellFilesOf(timeline, object.name, field, object[field])));
      }
    }
  }
  for (const skybox of timeline.skyboxes) {
    const { withSkybox } = await import("../skybox/find-skybox.js");
    const usedPaths = await withSkybox(timeline, skybox, (_plan, library) => library.usedPaths);
    files.push(...usedPaths.files);
    folders.push(...usedPaths.folders);
  }
  return { files: localPaths(files), folders: localPaths(folders) };
}
