import { realpath } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { PACKAGE_ROOT, threeFolder } from "../../server/installed.js";
import { isInside } from "../../server/paths.js";
import { loadProject, type Project } from "../../server/project.js";
import { isRecord } from "../../timeline/compiler.js";
import { parseDocument } from "../../timeline/document.js";
import { readText, resolveLocation } from "../../timeline/files.js";

/** This worker cannot do a step, though another may. */
export class Declined extends Error {}

/** Where a path leads once its links are followed, whether or not its end exists. */
const destination = (path: string): Promise<string> =>
  realpath(path).catch(async () =>
    dirname(path) === path ? path : join(await destination(dirname(path)), basename(path)),
  );

/** Keeps a worker under one folder. */
export class Root {
  readonly #folder: string;

  /** `folder` is a real path. */
  constructor(folder: string) {
    this.#folder = folder;
  }

  readonly admit = async (path: string): Promise<void> => {
    if (/^[a-z]{2,}:/i.test(path) || !isInside(this.#folder, await destination(resolve(path)))) {
      throw new Declined(`${path} is not under its root, ${this.#folder}`);
    }
  };

  /** Loads a project, and looks at where each file is before reading it. */
  async load(path: string): Promise<Project> {
    await this.admit(path);
    const text = await readText(path).catch(() =>
      Promise.reject(new Declined(`it cannot read ${path}`)),
    );
    const { value } = parseDocument(text, path);
    const { acts, scene, audio } = isRecord(value) ? value : {};
    const named = [
      scene,
      audio,
      ...(Array.isArray(acts) ? acts : []).map((act: unknown) => isRecord(act) && act.file),
    ];
    for (const file of named) {
      if (typeof file === "string") await this.admit(resolveLocation(file, path));
    }
    // three's add-ons and this package are the worker's own program.
    const installed = [dirname(threeFolder()), join(PACKAGE_ROOT, "dist")];
    const project = await loadProject(path, async (file) =>
      installed.some((folder) => isInside(folder, file)) ? undefined : this.admit(file),
    );
    // The page may list these.
    for (const folder of project.folders) {
      await this.admit(folder);
    }
    return project;
  }
}
