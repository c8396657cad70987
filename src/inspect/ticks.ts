import { frameCount, secondsAt, type Rate } from "../time/rate.js";
import { nominalFps, pad } from "../time/timecode.js";
import type { Window } from "./curve.js";

export interface Tick {
  t: number;
  /** Minor ticks have none. */
  label?: string;
}

const SECOND_STEPS = [
  1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 18_000, 36_000, 180_000,
];

function clockOf(seconds: number): string {
  const minutes = Math.floor(seconds / 60);
  return `${minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${pad(minutes % 60)}`}:${pad(seconds % 60)}`;
}

/**
 * A ruler's marks, with at most `most` labels. They count as timecode does: minutes and seconds,
 * then frames.
 */
export function ticksOf({ from, to }: Window, fps: Rate, most: number): Tick[] {
  const nominal = nominalFps(fps);
  const steps = [
    ...Array.from({ length: nominal - 1 }, (_, i) => i + 1).filter(
      (frames) => nominal % frames === 0,
    ),
    ...SECOND_STEPS.map((seconds) => seconds * nominal),
  ];
  const frames = (to - from) / secondsAt(1, fps);
  const major = steps.find((step) => frames / step <= most) ?? steps[steps.length - 1];
  const minor = steps.find((step) => major % step === 0 && major / step <= 6) ?? major;
  const ticks: Tick[] = [];
  for (
    let frame = Math.ceil(frameCount(Math.max(0, from), fps) / minor) * minor;
    secondsAt(frame, fps) <= to;
    frame += minor
  ) {
    const label = frame % nominal === 0 ? clockOf(frame / nominal) : `${frame % nominal}f`;
    ticks.push({ t: secondsAt(frame, fps), label: frame % major === 0 ? label : undefined });
  }
  return ticks;
}
