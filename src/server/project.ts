import { dirname } from "node:path";
import { TimelineError } from "../timeline/errors.js";
import { resolveLocation } from "../timeline/files.js";
import { loadTimeline } from "../timeline/load.js";
import type { Timeline } from "../timeline/timeline.js";
import { describeSceneError } from "./page-error.js";
import { whyNotAFile } from "./paths.js";
import { bundleScene, type AccessCheck, type SceneBundle } from "./scene-bundle.js";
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
   * Every file that the timeline names or the scene imports. These are served even from
   * outside the root.
   */
  readonly files: readonly string[];
  /**
   * Folders that the skybox loader may list, even outside the root. Their files are not served for
   * that.
   */
  readonly folders: readonly string[];
}

/** The absolute path of the timeline's scene or sound, if it has one. Throws if that is no file. */
function namedFile(timeline: Timeline, field: "scene" | "audio"): string | undefined {
  const written = timeline[field];
  if (written === undefined) {
    return undefined;
  }
  const path = resolveLocation(written, timeline.location);
  const reason = whyNotAFile(path);
  if (reason) {
    throw new TimelineError([
      {
        ...timeline.locate([field]),
        message: `The ${field} file "${written}" cannot be read: ${reason}.`,
      },
    ]);
  }
  return path;
}

/**
 * Loads a timeline and bundles its scene. Rejects with an error that names the file and line of
 * each fault.
 */
export async function loadProject(
  timelinePath: string,
  checkAccess?: AccessCheck,
): Promise<Project> {
  if (/^https?:/i.test(timelinePath)) {
    throw new Error(`The timeline must be a file on this machine, not ${timelinePath}.`);
  }
  const timeline = await loadTimeline(timelinePath);
  const path = timeline.location!;
  const root = dirname(path);
  const scenePath = namedFile(timeline, "scene");
  const audio = namedFile(timeline, "audio");
  const scene =
    scenePath === undefined ? undefined : await bundleScene(scenePath, root, checkAccess);
  const skyFiles = await skyFilesOf(timeline, checkAccess);
  return {
    timeline,
    path,
    root,
    scene,
    audio,
    files: [
      ...timeline.files,
      ...(scene?.files ?? []),
      ...(audio ? [audio] : []),
      ...skyFiles.files,
    ],
    folders: skyFiles.folders,
  };
}

/**
 * An error from the page, led by the scene's file and line when its stack passes through the scene.
 */
export function describePageError(
  project: Project | undefined,
  error: { message: string; stack?: string },
): string {
  return project?.scene ? describeSceneError(project.scene, error) : error.message;
}
