import { resolve } from "node:path";
import type { Project } from "../server/project.js";
import { FORMATS, formatOf, type Format } from "./formats.js";
import type { RenderOptions } from "./options.js";
import { projectName, type Origin } from "./origin.js";
import { describeRange, framesOf, secondOf } from "./range.js";
import { requireNumber, requireWholeNumber, settingsOf, type Settings } from "./settings.js";
import { formatSize } from "./size.js";
import { stateFolderOf } from "./state-folder.js";

/** What one render is to make, checked. Nothing has been drawn or written. */
export interface Job {
  readonly project: Project;
  readonly settings: Settings;
  readonly kind: "still" | "sequence" | "video";
  /** Absolute, with a sequence's `####`. */
  readonly output: string;
  readonly origin: Origin;
  /** The hidden folder beside the output that says what is done. */
  readonly stateFolder: string;
  readonly frames: readonly number[];
  /** A still's exact second, which may lie between frames. */
  readonly at?: number;
  /** The most frames in one step. */
  readonly chunk: number;
  /** `index` counts from 0. */
  readonly shard: { readonly index: number; readonly count: number };
  readonly force: boolean;
  /** For each sample of a frame. */
  readonly timeoutS: number;
}

const DEFAULT_CHUNK_FRAMES = 24;
const MAX_CHUNK_FRAMES = 1000;
const DEFAULT_TIMEOUT_S = 300;
const MIN_TIMEOUT_S = 0.1;
const MAX_TIMEOUT_S = 86_400;

/** The last run of `#` in a file's own name, which stands for the frame's number. */
const FRAME_PLACEHOLDER = /#+(?=[^#/\\]*$)/;

/** The path of the file that holds a frame. */
export const pathOf = ({ kind, output }: Job, frame: number): string =>
  kind === "sequence"
    ? output.replace(FRAME_PLACEHOLDER, (digits) => String(frame).padStart(digits.length, "0"))
    : output;

/** The output as a message names it: the one file, or else a sequence's pattern. */
export const outputName = (job: Job): string =>
  job.frames.length === 1 ? pathOf(job, job.frames[0]) : job.output;

function kindOf(output: string, format: Format): Job["kind"] {
  if (FORMATS[format].isVideo) {
    return "video";
  }
  return FRAME_PLACEHOLDER.test(output) ? "sequence" : "still";
}

function parseShard(written = "1/1"): Job["shard"] {
  const match = /^\s*(\d+)\s*\/\s*(\d+)\s*$/.exec(written);
  const index = Number(match?.[1]);
  const count = Number(match?.[2]);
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
  const kind = kindOf(output, format);
  const settings = settingsOf(options, format, timeline.fps);
  const frames = framesOf(timeline, options, settings.fps);
  if (kind === "still" && frames.length > 1) {
    throw new RangeError(
      `${options.output} is one picture, but there are ${frames.length} frames. ` +
        "Choose one with --at, or put #### in the file's name for the frame's number.",
    );
  }
  const { at, chunk, timeout } = options;
  return {
    project,
    settings,
    kind,
    output,
    origin: {
      command: "render",
      project: projectName(project.path, output),
      size: formatSize(settings),
      range: kind === "video" ? describeRange(options) : undefined,
    },
    frames,
    stateFolder: stateFolderOf(output),
    at: kind === "still" && at !== undefined ? secondOf(timeline, "at", at) : undefined,
    chunk: requireWholeNumber("chunk", chunk ?? DEFAULT_CHUNK_FRAMES, 1, MAX_CHUNK_FRAMES),
    shard: parseShard(options.shard),
    force: Boolean(options.force),
    timeoutS: requireNumber("timeout", timeout ?? DEFAULT_TIMEOUT_S, MIN_TIMEOUT_S, MAX_TIMEOUT_S),
  };
}
