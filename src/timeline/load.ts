import { isRecord } from "./compiler.js";
import { parseDocument, type Document } from "./document.js";
import { messageOf, TimelineError, type Path, type Place, type Problem } from "./errors.js";
import { absoluteLocation, readText, resolveLocation } from "./files.js";
import { LIMITS } from "./limits.js";
import { compileTimeline } from "./parse.js";
import { actFileSchema } from "./schema.js";
import { checkShape } from "./shape.js";
import type { Timeline } from "./timeline.js";

async function readDocument(
  location: string,
  name: string,
  unreadable: (reason: string) => Problem,
): Promise<Document> {
  const text = await readText(location).catch((error: unknown) =>
    Promise.reject(new TimelineError([unreadable(messageOf(error))])),
  );
  if (text.trim() === "") {
    throw new TimelineError([unreadable("it is empty")]);
  }
  return parseDocument(text, name);
}

/** `over` laid on `under`, group by group. */
function merge(under: unknown, over: unknown): unknown {
  if (!isRecord(under) || !isRecord(over)) {
    return over === undefined ? under : over;
  }
  return Object.fromEntries(
    Object.keys({ ...under, ...over }).map((name) => [name, merge(under[name], over[name])]),
  );
}

const has = (root: unknown, path: Path): boolean =>
  path.reduce((node, step) => (node as Record<string, unknown> | undefined)?.[step], root) !==
  undefined;

/** An act file's groups. What cannot stand in such a file is reported and left out. */
function groupsOf(file: Document, problems: Problem[]): object {
  const misfits = checkShape(actFileSchema, file.value).filter(({ path }) => path.length <= 1);
  problems.push(
    ...file.problems,
    ...misfits.map(({ path, message }) => ({ ...file.locate(path), message })),
  );
  const refused = new Set(["$schema", ...misfits.map(({ path }) => path[0])]);
  return isRecord(file.value)
    ? Object.fromEntries(Object.entries(file.value).filter(([name]) => !refused.has(name)))
    : {};
}

/**
 * Reads a timeline and its act files: from a path in Node, from a URL in a browser.
 * Rejects with a TimelineError that lists every problem, each with its file, line and field.
 */
export async function loadTimeline(pathOrUrl: string | URL): Promise<Timeline> {
  const name = String(pathOrUrl);
  const location = absoluteLocation(pathOrUrl);
  const folder = name.replace(/[^/\\]*$/, "");
  const root = await readDocument(location, name, (reason) => ({
    file: name,
    field: "",
    message: `The timeline cannot be read: ${reason}.`,
  }));
  const problems = [...root.problems];
  const inline: unknown[] =
    isRecord(root.value) && Array.isArray(root.value.acts) && root.value.acts.length <= LIMITS.acts
      ? root.value.acts
      : [];

  const files = new Set([location]);
  const actFiles: (Document | undefined)[] = [];
  const readAct = async (act: unknown, i: number): Promise<unknown> => {
    if (!isRecord(act) || typeof act.file !== "string") {
      return act;
    }
    const file = act.file;
    try {
      const actLocation = resolveLocation(file, location);
      files.add(actLocation);
      const unreadable = (reason: string): Problem => ({
        ...root.locate(["acts", i, "file"]),
        message: `The act file "${file}" cannot be read: ${reason}.`,
      });
      return merge(
        groupsOf(
          (actFiles[i] = await readDocument(
            actLocation,
            folder + file.replace(/^\.\//, ""),
            unreadable,
          )),
          problems,
        ),
        act,
      );
    } catch (error) {
      if (!(error instanceof TimelineError)) {
        throw error;
      }
      problems.push(...error.problems);
      return act;
    }
  };
  // In batches, to stay under the limit on open files.
  const acts: unknown[] = [];
  while (acts.length < inline.length) {
    acts.push(
      ...(await Promise.all(
        inline.slice(acts.length, acts.length + 64).map((act, i) => readAct(act, acts.length + i)),
      )),
    );
  }

  const locate = (path: Path): Place => {
    const file = path[0] === "acts" ? actFiles[path[1] as number] : undefined;
    const inAct = path.slice(2);
    return file && has(file.value, inAct) && !has(root.value, path)
      ? file.locate(inAct)
      : root.locate(path);
  };
  const document = acts.length > 0 ? { ...(root.value as object), acts } : root.value;
  return compileTimeline(document, { location, files: [...files], locate }, problems);
}
