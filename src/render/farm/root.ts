import { dirname, join, resolve } from "node:path";
import { PACKAGE_ROOT, threeFolder } from "../../server/installed.js";
import { isInside } from "../../server/paths.js";
import { loadProject, type Project } from "../../server/project.js";
import { isRecord } from "../../timeline/compiler.js";
import { parseDocument } from "../../timeline/document.js";
import { readText, resolveLocation } from "../../timeline/files.js";
import { followLinks } from "../origin.js";

/** This worker cannot do a step, though another may. */
export class DeclinedError extends Error {}

/** A Windows drive has one letter, and a URL's scheme has more. */
const URL_SCHEME = /^[a-z]{2,}:/i;

/** The scene, sound and act files that a timeline names, read without validating it. */
function filesNamedBy(timeline: unknown): string[] {
  const { acts, scene, audio } = isRecord(timeline) ? timeline : {};
  const actList: unknown[] = Array.isArray(acts) ? acts : [];
  const actFiles = actList.filter(isRecord).map((act) => act.file);
  return [scene, audio, ...actFiles].filter((file) => typeof file === "string");
}

/** Keeps a worker under one folder. */
export class WorkerRoot {
  readonly #folder: string;

  /** `folder` is a real path. */
  constructor(folder: string) {
    this.#folder = folder;
  }

  /** Rejects with a DeclinedError unless the path leads to somewhere under the root. */
  readonly checkAccess = async (path: string): Promise<void> => {
    if (URL_SCHEME.test(path) || !isInside(this.#folder, followLinks(resolve(path)))) {
      throw new DeclinedError(`${path} is not under its root, ${this.#folder}`);
    }
  };

  /** Loads a project, and checks where each file is before reading it. */
  async loadProject(path: string): Promise<Project> {
    await this.checkAccess(path);
    const text = await readText(path).catch(() => {
      throw new DeclinedError(`it cannot read ${path}`);
    });
    for (const file of filesNamedBy(parseDocument(text, path).value)) {
      await this.checkAccess(resolveLocation(file, path));
    }
    // three's add-ons and this package are the worker's own program.
    const installed = [dirname(threeFolder()), join(PACKAGE_ROOT, "dist")];
    const project = await loadProject(path, async (file) => {
      if (!installed.some((folder) => isInside(folder, file))) {
        await this.checkAccess(file);
      }
    });
    // The page may list these.
    for (const folder of project.folders) {
      await this.checkAccess(folder);
    }
    return project;
  }
}
