import { basename, dirname, join, resolve } from "node:path";
import type { Project } from "../server/project.js";
import { FORMATS, formatOf } from "./formats.js";
import type { RenderOptions } from "./options.js";
import { framesOf, secondOf } from "./range.js";
import { settingsOf, within, type Settings } from "./settings.js";

/** What one render is to make, checked. Nothing has been drawn or written. */
export interface Job {
  readonly project: Project;
  readonly settings: Settings;
  readonly kind: "still" | "sequence" | "video";
  /** Absolute, with a sequence's `####`. */
  readonly output: string;
  /** The hidden folder beside the output that says what is done. */
  readonly state: string;
  readonly frames: readonly number[];
  /** A still's exact second, which may lie between frames. */
  readonly at?: number;
  readonly chunk: number;
  /** `index` counts from 0. */
  readonly shard: { readonly index: number; readonly count: number };
  readonly force: boolean;
  readonly timeoutS: number;
}

const MARKS = /#+(?=[^#/\\]*$)/;

export const pathOf = ({ kind, output }: Job, frame: number): string =>
  kind === "sequence"
    ? output.replace(MARKS, (marks) => String(frame).padStart(marks.length, "0"))
    : output;

export const stateOf = (output: string): string =>
  join(dirname(output), ".sky-director", basename(output));

function parseShard(written = "1/1"): Job["shard"] {
  const [, index, count] = (/^\s*(\d+)\s*\/\s*(\d+)\s*$/.exec(written) ?? []).map(Number);
  if (!(index >= 1 && index <= count)) {
    throw new RangeError(`--shard is I/N, with I from 1 to N, not "${written}".`);
  }
  return { index: index - 1, count };
}

/** Throws a RangeError that names the option at fault. */
export function jobOf(project: Project, options: RenderOptions): Job {
  const { timeline } = project;
  const format = formatOf(options.output);
  const output = resolve(options.output);
  const kind = FORMATS[format].isVideo ? "video" : MARKS.test(output) ? "sequence" : "still";
  const settings = settingsOf(options, format, timeline.fps);
  const frames = framesOf(timeline, options, settings.fps);
  if (kind === "still" && frames.length > 1) {
    throw new RangeError(
      `${options.output} is one picture, but there are ${frames.length} frames. Choose one with --at, or put #### in the file's name for the frame's number.`,
    );
  }
  return {
    project,
    settings,
    kind,
    output,
    frames,
    state: stateOf(output),
    at:
      kind === "still" && options.at !== undefined
        ? secondOf(timeline, "at", options.at)
        : undefined,
    chunk: within("chunk", options.chunk ?? 24, 1, 1000),
    shard: parseShard(options.shard),
    force: Boolean(options.force),
    timeoutS: within("timeout", options.timeout ?? 300, 0.1, 86_400, false),
  };
}
