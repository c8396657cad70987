import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { TimelineError } from "../timeline/errors.js";
import { resolveLocation } from "../timeline/files.js";
import { loadTimeline } from "../timeline/load.js";
import type { Timeline } from "../timeline/timeline.js";
import { bundleScene, type Admit, type SceneBundle } from "./scene-bundle.js";
import { skyFilesOf } from "./sky-files.js";

/** A timeline on disk, checked and ready to serve. */
export interface Project {
  readonly timeline: Timeline;
  /** The timeline's absolute path. */
  readonly path: string;
  /** The timeline's folder. */
  readonly root: string;
  readonly scene?: SceneBundle;
  /** The sound file's absolute path. */
  readonly audio?: string;
  /**
   * Every file and folder that the timeline names or the scene imports. These are served even from
   * outside the root.
   */
  readonly files: readonly string[];
  /**
   * Folders that the skybox loader may list, even outside the root. Their files are not served for
   * that.
   */
  readonly folders: readonly string[];
}

function namedFile(timeline: Timeline, field: "scene" | "audio"): string | undefined {
  const written = timeline[field];
  if (written === undefined) {
    return undefined;
  }
  const path = resolveLocation(written, timeline.location);
  if (!existsSync(path)) {
    throw new TimelineError([
      {
        ...timeline.locate([field]),
        message: `The ${field} file "${written}" cannot be read: there is no such file.`,
      },
    ]);
  }
  return path;
}

/**
 * Loads a timeline and bundles its scene. Rejects with an error that names the file and line of
 * each fault.
 */
export async function loadProject(timelinePath: string, admit?: Admit): Promise<Project> {
  if (/^https?:/i.test(timelinePath)) {
    throw new Error(`The timeline must be a file on this machine, not ${timelinePath}.`);
  }
  const timeline = await loadTimeline(timelinePath);
  const path = timeline.location!;
  const scenePath = namedFile(timeline, "scene");
  const audio = namedFile(timeline, "audio");
  const scene = scenePath === undefined ? undefined : await bundleScene(scenePath, admit);
  const sky = await skyFilesOf(timeline, admit);
  return {
    timeline,
    path,
    root: dirname(path),
    scene,
    audio,
    files: [...timeline.files, ...(scene?.files ?? []), ...(audio ? [audio] : []), ...sky.files],
    folders: sky.folders,
  };
}

/**
 * An error from the page, led by the scene's file and line when its stack passes through the scene.
 */
export function describePageError(
  project: Project | undefined,
  { message, stack = "" }: { message: string; stack?: string },
): string {
  const places = [...stack.matchAll(/\/_sky\/scene\.js[^:\s]*:(\d+):(\d+)/g)].map(
    ([, line, column]) => project?.scene?.locate(Number(line), Number(column)),
  );
  const place = places.find((each) => each && !each.includes("node_modules")) ?? places[0];
  return place ? `${place}: ${message}` : message;
}
