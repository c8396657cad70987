import { frameCount, secondsAt, type Rate } from "../time/rate.js";
import type { Timeline } from "../timeline/timeline.js";
import type { TimeRange } from "./curve.js";

/** The first frame of each act and shot. */
export const cutFrames = ({ acts, shots }: Timeline, fps: Rate): Set<number> =>
  new Set([...acts, ...shots].map(({ start }) => frameCount(start, fps)));

/**
 * The seconds of about `wanted` frames that stand for a window. Each stretch between two cuts or
 * acts gets at least one, unless that would make more than `most`.
 */
export function sampleTimes(
  timeline: Timeline,
  { from, to }: TimeRange,
  wanted: number,
  most: number,
): number[] {
  const { fps } = timeline;
  const first = frameCount(from, fps);
  const end = frameCount(to, fps);
  const cuts = [...cutFrames(timeline, fps)]
    .filter((frame) => frame > first && frame < end)
    .sort((a, b) => a - b);
  const hasTooManyCuts = cuts.length >= most;
  const edges = [first, ...(hasTooManyCuts ? [] : cuts), Math.max(end, first + 1)];
  const spans = edges
    .slice(1)
    .map((stop, i) => ({ start: edges[i], length: stop - edges[i], count: 1 }));
  // Each further sample goes to the stretch whose samples are furthest apart.
  const total = hasTooManyCuts ? most : wanted;
  for (let given = spans.length; given < total; given++) {
    const sparsest = spans.reduce((best, span) =>
      span.length / span.count > best.length / best.count ? span : best,
    );
    sparsest.count++;
  }
  const frames = spans.flatMap(({ start, length, count }) =>
    Array.from({ length: count }, (_, i) => start + Math.floor((length * (i + 0.5)) / count)),
  );
  return [...new Set(frames)].map((frame) => secondsAt(frame, fps));
}
