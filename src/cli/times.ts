import { Option } from "commander";
import type { TimeRange } from "../inspect/curve.js";
import { formatSeconds } from "../inspect/format.js";
import { secondsAt, tidySeconds } from "../time/rate.js";
import { messageOf } from "../timeline/errors.js";
import type { Timeline } from "../timeline/timeline.js";

export interface WindowFlags {
  from?: string;
  to?: string;
}

/** Keeps rounding error from dropping a step that ends exactly at `--to`. */
const STEP_TOLERANCE = 1e-6;

export const fromOption = (): Option =>
  new Option("--from <time>", "seconds, a timecode, or a cue or act name (default: the start)");
export const toOption = (): Option => new Option("--to <time>", "likewise (default: the end)");

export function timeOf(timeline: Timeline, flag: string, written: string): number {
  try {
    return timeline.time(written);
  } catch (error) {
    throw new Error(`${flag}: ${messageOf(error)}`);
  }
}

export function timeInFilm(timeline: Timeline, flag: string, written: string): number {
  const t = timeOf(timeline, flag, written);
  if (t < 0 || t > timeline.duration) {
    throw new Error(
      `${flag}: ${formatSeconds(t)} is outside the film, ` +
        `which runs from 0 to ${formatSeconds(timeline.duration)}.`,
    );
  }
  return t;
}

export function windowOf(timeline: Timeline, flags: WindowFlags): TimeRange {
  const from = flags.from === undefined ? 0 : timeInFilm(timeline, "--from", flags.from);
  const to = flags.to === undefined ? timeline.duration : timeInFilm(timeline, "--to", flags.to);
  if (to <= from) {
    throw new Error(
      `The range ends at ${formatSeconds(to)}, ` +
        `which is not after its start at ${formatSeconds(from)}.`,
    );
  }
  return { from, to };
}

/**
 * A window's seconds, a step apart. Both ends are in, but for the film's own end, where there is no
 * frame.
 */
export function steppedTimes(
  timeline: Timeline,
  { from, to }: TimeRange,
  every: string | undefined,
  most: number,
): number[] {
  const step =
    every === undefined ? secondsAt(1, timeline.fps) : timeOf(timeline, "--every", every);
  if (!(step > 0)) {
    throw new Error(`--every: the step must be above 0, such as 0.5 or 12f.`);
  }
  const count = Math.floor((to - from) / step + STEP_TOLERANCE) + 1;
  if (count > most) {
    throw new Error(
      `That is ${count} steps, and the limit is ${most}. ` +
        "Narrow the range with --from and --to, or widen --every.",
    );
  }
  const times = Array.from({ length: count }, (_, i) => tidySeconds(from + i * step, timeline.fps));
  return times.filter((t) => t < timeline.duration);
}
