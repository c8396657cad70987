import type { Rate } from "../time/rate.js";
import { spanAt } from "../time/span.js";
import type { Timeline } from "../timeline/timeline.js";
import { Track } from "../timeline/track.js";

/** One sub-frame: its second, and how far its view is moved, in pixels. */
export interface Sample {
  t: number;
  x: number;
  y: number;
}

function tracksIn(value: unknown): Track[] {
  if (value instanceof Track) {
    return [value];
  }
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) {
    return [];
  }
  return (value instanceof Map ? [...value.values()] : Object.values(value)).flatMap(tracksIn);
}

/**
 * Every second at which the picture may jump, ascending: the film's ends, shots, acts with no
 * blend, and two keys at one time.
 */
export function cutsOf({ acts, shots, emitters, tracks, date, duration }: Timeline): Float64Array {
  const cuts = new Set([
    0,
    duration,
    ...shots.map((shot) => shot.start),
    ...acts.filter((act) => act.blend === 0).map((act) => act.start),
  ]);
  const wholeFilm = { start: 0, end: duration, emitters, tracks, date };
  for (const span of [...acts, ...shots, wholeFilm]) {
    for (const { times } of tracksIn(span).filter((track) => track.clock === "film")) {
      for (let key = Math.max(1, spanAt(times, span.start)); times[key] < span.end; key++) {
        if (times[key] === times[key - 1] && times[key] > span.start) {
          cuts.add(times[key]);
        }
      }
    }
  }
  return Float64Array.from(cuts).sort();
}

/** Halton's sequence, in [0, 1). */
function halton(index: number, base: number): number {
  return index === 0 ? 0 : ((index % base) + halton(Math.floor(index / base), base)) / base;
}

/** Offsets spread over one pixel, whose mean is its centre. */
function offsets(count: number, base: number): number[] {
  const spread = Array.from({ length: count }, (_, i) => halton(i + 1, base));
  const mean = spread.reduce((sum, each) => sum + each) / count;
  return spread.map((each) => each - mean);
}

/**
 * Returns the function that gives the samples of the frame at `t`. The one nearest to `t` comes
 * last, since the lens keeps its depth.
 */
export function createShutter(
  timeline: Timeline,
  { samples, shutter, fps }: { samples: number; shutter: number; fps: Rate },
): (t: number) => Sample[] {
  if (samples === 1) {
    return (t) => [{ t, x: 0, y: 0 }];
  }
  const cuts = cutsOf(timeline);
  const half = ((shutter / 360) * fps.den) / fps.num / 2;
  const [xs, ys] = [offsets(samples, 2), offsets(samples, 3)];
  return (t) => {
    const cut = spanAt(cuts, t);
    const opens = Math.max(t - half, cuts[cut]);
    const closes = Math.min(t + half, cuts[cut + 1] ?? t);
    return xs
      .map((x, i) => ({ t: opens + ((closes - opens) * (i + 0.5)) / samples, x, y: ys[i] }))
      .sort((a, b) => Math.abs(b.t - t) - Math.abs(a.t - t));
  };
}
