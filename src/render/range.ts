import { frameAt, frameCount, type Rate } from "../time/rate.js";
import { suggest } from "../timeline/errors.js";
import type { Timeline } from "../timeline/timeline.js";
import type { RangeOptions } from "./options.js";

/** Over 23 hours at 24 frames a second. */
export const MOST_FRAMES = 2_000_000;

/** Inclusive. */
type Run = { first: number; last: number; step: number };

function writtenRuns(written: NonNullable<RangeOptions["frames"]>, count: number): Run[] {
  return String(written)
    .split(",")
    .map((part) => {
      const match = /^\s*(\d+)\s*(?:[-–]\s*(\d+)\s*(?::\s*(\d+)\s*)?)?$/.exec(part);
      if (!match) {
        throw new RangeError(
          `"${part}" is not a frame or a range of frames. Write 12, 0-47 or 100-200:10, with commas between. For times, use --from and --to.`,
        );
      }
      const [first, last, step] = [match[1], match[2] ?? match[1], match[3] ?? 1].map(Number);
      if (last < first || step < 1) {
        throw new RangeError(`The frames "${part.trim()}" do not run forwards.`);
      }
      if (last >= count) {
        throw new RangeError(`There is no frame ${last}: the film's frames are 0 to ${count - 1}.`);
      }
      return { first, last, step };
    });
}

/** The second that `--at`, `--from` or `--to` names. */
export function secondOf(timeline: Timeline, option: string, written: string | number): number {
  const t = timeline.time(written);
  if (!(t >= 0 && t <= timeline.duration)) {
    throw new RangeError(
      `--${option} ${written} is outside the film, which runs from 0 to ${timeline.duration} seconds.`,
    );
  }
  return t;
}

function namedSpans(
  kind: string,
  names: string | readonly string[],
  spans: Timeline["acts" | "shots"],
): { start: number; end: number }[] {
  return [names].flat().flatMap((name) => {
    const found = spans.filter((span) => span.name === name);
    const numbered = kind === "shot" && /^\d+$/.test(name) ? spans[Number(name) - 1] : undefined;
    if (found.length === 0 && !numbered) {
      throw new RangeError(
        `There is no ${kind} "${name}". ${suggest(
          name,
          spans.map((span) => span.name),
        )}`,
      );
    }
    return found.length > 0 ? found : [numbered!];
  });
}

function runsOf(
  timeline: Timeline,
  { frames, at, from, to, act, shot }: RangeOptions,
  fps: Rate,
): Run[] {
  const count = frameCount(timeline.duration, fps);
  const during = ({ start, end }: { start: number; end: number }): Run => ({
    first: frameCount(start, fps),
    last: frameCount(end, fps) - 1,
    step: 1,
  });
  if ([frames, at, act, shot, from ?? to].filter((way) => way !== undefined).length > 1) {
    throw new RangeError(
      "Choose the frames in one way: --frames, --at, --act, --shot, or --from and --to.",
    );
  }
  if (frames !== undefined) {
    return writtenRuns(frames, count);
  }
  if (at !== undefined) {
    return writtenRuns(Math.min(count - 1, frameAt(secondOf(timeline, "at", at), fps)), count);
  }
  if (act !== undefined) {
    return namedSpans("act", act, timeline.acts).map(during);
  }
  if (shot !== undefined) {
    return namedSpans("shot", shot, timeline.shots).map(during);
  }
  return [
    during({
      start: secondOf(timeline, "from", from ?? 0),
      end: secondOf(timeline, "to", to ?? timeline.duration),
    }),
  ];
}

/** The frames that the options ask for, ascending and each once. Throws a RangeError. */
export function framesOf(timeline: Timeline, options: RangeOptions, fps: Rate): number[] {
  const runs = runsOf(timeline, options, fps);
  const asked = runs.reduce(
    (sum, { first, last, step }) => sum + Math.max(0, Math.floor((last - first) / step) + 1),
    0,
  );
  if (asked === 0) {
    throw new RangeError("No frame begins in that range.");
  }
  if (asked > MOST_FRAMES) {
    throw new RangeError(
      `That is ${asked} frames, and one render takes at most ${MOST_FRAMES}. Render it in parts.`,
    );
  }
  const frames: number[] = [];
  for (const { first, last, step } of runs) {
    for (let frame = first; frame <= last; frame += step) frames.push(frame);
  }
  return runs.length > 1 ? [...new Set(frames)].sort((a, b) => a - b) : frames;
}

/** Splits ascending frames wherever `together` is false of two neighbours. */
export function split(
  frames: readonly number[],
  together: (before: number, frame: number) => boolean,
): number[][] {
  const groups: number[][] = [];
  frames.forEach((frame, i) =>
    i > 0 && together(frames[i - 1], frame)
      ? groups[groups.length - 1].push(frame)
      : groups.push([frame]),
  );
  return groups;
}
