import { realpathSync } from "node:fs";
import { dirname, relative, resolve, sep } from "node:path";
import { shownPath } from "../server/paths.js";

/**
 * What an output is of. It outlasts edits to the project, and only an equal one may replace the
 * output without `--force`. It is stored as JSON.
 */
export interface Origin {
  /** Such as "render" or "plot". */
  readonly command: string;
  /** The timeline's path from the output's folder, so that the two can move together. */
  readonly project?: string;
  /** A render's. */
  readonly size?: string;
  /** A video's frames, as they were asked for. "The whole film" stays so when the film grows. */
  readonly range?: string;
}

/** Which command made a file, and from what. */
export interface Provenance {
  /** The plan's id. */
  readonly id: string;
  /** For a still or a video: a hash of which frames it holds. */
  readonly holds?: string;
  /** For a video: the hash of its sound's file. */
  readonly sound?: string;
  /** Release 0.1 recorded none. */
  readonly origin?: Origin;
}

/** Where a path leads once its links are followed, whether or not its end exists. */
export function followLinks(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    const parent = dirname(path);
    return parent === path ? path : resolve(followLinks(parent), relative(parent, path));
  }
}

const folderOf = (output: string): string => followLinks(dirname(resolve(output)));

/** An Origin's `project`. */
export const projectName = (timelinePath: string, output: string): string =>
  relative(folderOf(output), followLinks(timelinePath)).replaceAll(sep, "/");

/** How the file at `path` differs from what would replace it, as the ends of sentences. */
function differences(path: string, existing: Provenance, wanted: Provenance): string[] {
  const before = existing.origin;
  const after = wanted.origin!;
  if (!before) {
    return ["was rendered by an earlier release, from another timeline or with other options"];
  }
  if (before.command !== after.command) {
    return [`was written by "${before.command}", not by "${after.command}"`];
  }
  const found: string[] = [];
  // An equal plan is the same project, moved.
  if (before.project !== after.project && existing.id !== wanted.id) {
    const shown = ({ project = "" }: Origin): string => shownPath(resolve(folderOf(path), project));
    found.push(`was made from ${shown(before)}, not from ${shown(after)}`);
  }
  if (before.size !== after.size) {
    found.push(`is ${before.size}, not ${after.size}`);
  }
  if (before.range !== after.range && existing.holds !== wanted.holds) {
    found.push(`holds ${before.range}, not ${after.range}`);
  }
  return found;
}

/**
 * Why a file may not be replaced, as the end of a sentence; or undefined if it may. `records` are
 * those of the file's present bytes.
 */
export function objectionTo(
  path: string,
  records: readonly Provenance[],
  wanted: Provenance,
): string | undefined {
  if (records.length === 0) {
    return `exists, and is not as "${wanted.origin!.command}" left it`;
  }
  const found = records.map((record) => differences(path, record, wanted));
  return found.some((each) => each.length === 0) ? undefined : found[0].join(", and ");
}

/** The error for a file that may not be replaced, and for `moreCount` others. */
export function overwriteError(path: string, objection: string, moreCount = 0): Error {
  const more = moreCount > 0 ? ` It is one of ${moreCount + 1} files in the way.` : "";
  return new Error(
    `${shownPath(path)} ${objection}.${more} Choose another name, or add --force to replace.`,
  );
}
