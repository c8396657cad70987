import { actFileSchema } from "./acts.js";
import { isRecord } from "./compiler.js";
import { parseDocument, type Document } from "./document.js";
import { messageOf, TimelineError, type Path, type Place, type Problem } from "./errors.js";
import { absoluteLocation, readText, resolveLocation } from "./files.js";
import { LIMITS } from "./limits.js";
import { compileTimeline } from "./parse.js";
import { checkShape } from "./shape.js";
import type { Timeline } from "./timeline.js";

async function readDocument(
  location: string,
  name: string,
  unreadable: (reason: string) => Problem,
): Promise<Document> {
  const text = await readText(location).catch((error: unknown) => {
    throw new TimelineError([unreadable(messageOf(error))]);
  });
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
  // Deeper faults are found once the file has been merged into the timeline.
  const shapeFaults = checkShape(actFileSchema, file.value).filter(({ path }) => path.length <= 1);
  problems.push(
    ...file.problems,
    ...shapeFaults.map(({ path, message }) => ({ ...file.locate(path), message })),
  );
  const refused = new Set(["$schema", ...shapeFaults.map(({ path }) => path[0])]);
  return isRecord(file.value)
    ? Object.fromEntries(Object.entries(file.value).filter(([name]) => !refused.has(name)))
    : {};
}

/**
 * Reads a timeline and its act files: from a path in Node, from a URL in a browser.
 * Rejects with a TimelineError that lists every problem, each with its file, line and field.
 */
export async function loadTimeline(pathOrUrl: string | URL): Promise<Timeline> {
  // Act files are read this many at a time, to stay under the limit on open files.
  const BATCH_SIZE = 64;

  const name = String(pathOrUrl);
  const location = absoluteLocation(pathOrUrl);
  const folder = name.replace(/[^/\\]*$/, "");
  const root = await readDocument(location, name, (reason) => ({
    file: name,
    field: "",
    message: `The timeline cannot be read: ${reason}.`,
  }));
  const problems = [...root.problems];
  const listed: unknown[] =
    isRecord(root.value) && Array.isArray(root.value.acts) ? root.value.acts : [];
  // The schema refuses too many acts, so their files are not worth reading.
  const inline = listed.length <= LIMITS.acts ? listed : [];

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
      const actName = folder + file.replace(/^\.\//, "");
      const actFile = await readDocument(actLocation, actName, unreadable);
      actFiles[i] = actFile;
      return merge(groupsOf(actFile, problems), act);
    } catch (error) {
      if (!(error instanceof TimelineError)) {
        throw error;
      }
      problems.push(...error.problems);
      return act;
    }
  };
  const acts: unknown[] = [];
  for (let first = 0; first < inline.length; first += BATCH_SIZE) {
    const batch = inline.slice(first, first + BATCH_SIZE);
    const merged = await Promise.all(batch.map((act, i) => readAct(act, first + i)));
    acts.push(...merged);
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
