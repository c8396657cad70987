import { frameCount, secondsAt, type Rate } from "../time/rate.js";
import { nominalFps, pad } from "../time/timecode.js";
import type { TimeRange } from "./curve.js";

export interface Tick {
  t: number;
  /** Minor ticks have none. */
  label?: string;
}

const SECOND_STEPS = [
  1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 18_000, 36_000, 180_000,
];

const MAX_TICKS_PER_LABEL = 6;

/** `m:ss`, or `h:mm:ss` from an hour on. */
function formatClock(seconds: number): string {
  const minutes = Math.floor(seconds / 60);
  if (minutes < 60) {
    return `${minutes}:${pad(seconds % 60)}`;
  }
  return `${Math.floor(minutes / 60)}:${pad(minutes % 60)}:${pad(seconds % 60)}`;
}

/** The spacings that a ruler may have, in frames, ascending. Those under a second divide it. */
function spacingsFor(framesPerSecond: number): number[] {
  const underASecond = Array.from({ length: framesPerSecond - 1 }, (_, i) => i + 1);
  return [
    ...underASecond.filter((frames) => framesPerSecond % frames === 0),
    ...SECOND_STEPS.map((seconds) => seconds * framesPerSecond),
  ];
}

/**
 * A ruler's marks, with at most `maxLabels` labels. They count as timecode does: minutes and
 * seconds, then frames.
 */
export function ticksOf({ from, to }: TimeRange, fps: Rate, maxLabels: number): Tick[] {
  const nominal = nominalFps(fps);
  const steps = spacingsFor(nominal);
  const frames = (to - from) / secondsAt(1, fps);
  const major = steps.find((step) => frames / step <= maxLabels) ?? steps[steps.length - 1];
  const minor =
    steps.find((step) => major % step === 0 && major / step <= MAX_TICKS_PER_LABEL) ?? major;
  const ticks: Tick[] = [];
  const firstFrame = Math.ceil(frameCount(Math.max(0, from), fps) / minor) * minor;
  for (let frame = firstFrame; secondsAt(frame, fps) <= to; frame += minor) {
    const label = frame % nominal === 0 ? formatClock(frame / nominal) : `${frame % nominal}f`;
    ticks.push({ t: secondsAt(frame, fps), label: frame % major === 0 ? label : undefined });
  }
  return ticks;
}
