import { outsideFilmNote } from "../inspect/outside-film.js";
import { clamp } from "../model/math.js";
import { frameAt, frameCount, secondsAt } from "../time/rate.js";
import type { Timeline } from "../timeline/timeline.js";

export interface TypedTime {
  frame: number;
  /** Says so if the time is outside the film. The frame is then the first or the last. */
  note?: string;
}

/** A timecode of two to four fields, alone or as an offset. */
const SHORT_TIMECODE = /(?<=^|[+-]\s*)\d+([:;]\d+){1,3}$/;
const OFFSET = /^([+-])\s*(.*)$/;
const NUMERIC = /^[\d.:;]+\s*[sf]?$/;
/** Keeps rounding error from lifting a whole millisecond to the next. */
const TOLERANCE_MS = 1e-6;

/** Editors leave out a timecode's leading fields: 12:05 is twelve seconds and five frames. */
function fullTimecode(short: string): string {
  const [hours, minutes, seconds, frames] = ["0", "0", ...short.split(/[:;]/)]
    .slice(-4)
    .map((field) => field.padStart(2, "0"));
  return `${hours}:${minutes}:${seconds}${short.includes(";") ? ";" : ":"}${frames}`;
}

/**
 * The frame that a typed time names. A sign counts from `playhead`. Throws a RangeError for text
 * that is no time.
 */
export function readTypedTime(timeline: Timeline, typed: string, playhead: number): TypedTime {
  const { fps } = timeline;
  const text = typed.trim().replace(SHORT_TIMECODE, fullTimecode);
  const [, sign, distance] = OFFSET.exec(text) ?? [];
  let t: number;
  if (sign) {
    // In whole frames, so that a step and its opposite cancel at any rate.
    const frames = Math.round(timeline.time(distance) / secondsAt(1, fps));
    t = secondsAt(sign === "-" ? playhead - frames : playhead + frames, fps);
  } else {
    t = timeline.time(text);
  }
  // A second lies within a frame, but a cue first shows in the frame after it.
  const frame = NUMERIC.test(text) ? frameAt(t, fps) : frameCount(t, fps);
  const lastFrame = timeline.frameCount - 1;
  // The last frame may outlast the film.
  const note = frame === lastFrame ? undefined : outsideFilmNote(timeline, t);
  return { frame: clamp(frame, 0, lastFrame), note };
}

/** A frame's second, rounded up to a millisecond so that it names the same frame when typed. */
export const typableSeconds = (t: number): number => Math.ceil(t * 1000 - TOLERANCE_MS) / 1000;
