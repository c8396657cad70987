import { frameAt, frameCount, type Rate } from "../time/rate.js";
import { suggest } from "../timeline/errors.js";
import type { Timeline } from "../timeline/timeline.js";
import type { RangeOptions } from "./options.js";

/** Over 23 hours at 24 frames a second. */
export const MOST_FRAMES = 2_000_000;

/** Every `step`th frame from `first` to `last`, inclusive. */
type Run = { first: number; last: number; step: number };
/** Seconds. */
type Span = { start: number; end: number };

/** `first`, `first-last` or `first-last:step`. */
const RUN_PATTERN = /^\s*(\d+)\s*(?:[-–]\s*(\d+)\s*(?::\s*(\d+)\s*)?)?$/;

const lengthOf = ({ first, last, step }: Run): number =>
  Math.max(0, Math.floor((last - first) / step) + 1);

function parseRun(text: string, filmFrames: number): Run {
  const match = RUN_PATTERN.exec(text);
  if (!match) {
    throw new RangeError(
      `"${text}" is not a frame or a range of frames. ` +
        "Write 12, 0-47 or 100-200:10, with commas between. For times, use --from and --to.",
    );
  }
  const first = Number(match[1]);
  const last = Number(match[2] ?? first);
  const step = Number(match[3] ?? 1);
  if (last < first || step < 1) {
    throw new RangeError(`The frames "${text.trim()}" do not run forwards.`);
  }
  if (last >= filmFrames) {
    throw new RangeError(
      `There is no frame ${last}: the film's frames are 0 to ${filmFrames - 1}.`,
    );
  }
  return { first, last, step };
}

/** The second that `--at`, `--from` or `--to` names. */
export function secondOf(timeline: Timeline, option: string, written: string | number): number {
  const t = timeline.time(written);
  if (!(t >= 0 && t <= timeline.duration)) {
    throw new RangeError(
      `--${option} ${written} is outside the film, ` +
        `which runs from 0 to ${timeline.duration} seconds.`,
    );
  }
  return t;
}

/** The acts or shots with these names. A shot may also be named by its number, from 1. */
function namedSpans(
  kind: "act" | "shot",
  names: string | readonly string[],
  spans: readonly (Span & { name: string })[],
): Span[] {
  return [names].flat().flatMap((name) => {
    const named = spans.filter((span) => span.name === name);
    if (named.length > 0) {
      return named;
    }
    const numbered = kind === "shot" && /^\d+$/.test(name) ? spans[Number(name) - 1] : undefined;
    if (numbered) {
      return [numbered];
    }
    const knownNames = spans.map((span) => span.name);
    throw new RangeError(`There is no ${kind} "${name}". ${suggest(name, knownNames)}`);
  });
}

function runsOf(timeline: Timeline, options: RangeOptions, fps: Rate): Run[] {
  const { frames, at, from, to, act, shot } = options;
  const filmFrames = frameCount(timeline.duration, fps);
  const runDuring = ({ start, end }: Span): Run => ({
    first: frameCount(start, fps),
    last: frameCount(end, fps) - 1,
    step: 1,
  });
  const given = [frames, at, act, shot, from ?? to].filter((option) => option !== undefined);
  if (given.length > 1) {
    throw new RangeError(
      "Choose the frames in one way: --frames, --at, --act, --shot, or --from and --to.",
    );
  }
  if (frames !== undefined) {
    const parts = String(frames).split(",");
    return parts.map((part) => parseRun(part, filmFrames));
  }
  if (at !== undefined) {
    // No frame begins at the film's end, so that second gives the last frame.
    const frame = Math.min(filmFrames - 1, frameAt(secondOf(timeline, "at", at), fps));
    return [{ first: frame, last: frame, step: 1 }];
  }
  if (act !== undefined) {
    return namedSpans("act", act, timeline.acts).map(runDuring);
  }
  if (shot !== undefined) {
    return namedSpans("shot", shot, timeline.shots).map(runDuring);
  }
  const start = secondOf(timeline, "from", from ?? 0);
  const end = secondOf(timeline, "to", to ?? timeline.duration);
  return [runDuring({ start, end })];
}

/** The frames that the options ask for, ascending and each once. Throws a RangeError. */
export function framesOf(timeline: Timeline, options: RangeOptions, fps: Rate): number[] {
  const runs = runsOf(timeline, options, fps);
  const total = runs.reduce((sum, run) => sum + lengthOf(run), 0);
  if (total === 0) {
    throw new RangeError("No frame begins in that range.");
  }
  if (total > MOST_FRAMES) {
    throw new RangeError(
      `That is ${total} frames, and one render takes at most ${MOST_FRAMES}. Render it in parts.`,
    );
  }
  const frames: number[] = [];
  for (const { first, last, step } of runs) {
    for (let frame = first; frame <= last; frame += step) {
      frames.push(frame);
    }
  }
  return runs.length > 1 ? [...new Set(frames)].sort((a, b) => a - b) : frames;
}

const RANGE_OPTIONS = ["at", "frames", "from", "to", "act", "shot"] as const;

/** The frames as they were asked for: "the whole film", or "--act oven at 12 fps". */
export function describeRange(options: RangeOptions & { fps?: string | number }): string {
  const given = RANGE_OPTIONS.filter((name) => options[name] !== undefined);
  const flags = given.map((name) => `--${name} ${String(options[name])}`);
  const range = flags.join(" ") || "the whole film";
  return options.fps === undefined ? range : `${range} at ${options.fps} fps`;
}
