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

/** Every track in a value, however deeply it is nested. */
function tracksIn(value: unknown): Track[] {
  if (value instanceof Track) {
    return [value];
  }
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) {
    return [];
  }
  const children: unknown[] = value instanceof Map ? [...value.values()] : Object.values(value);
  return children.flatMap(tracksIn);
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
    const filmTracks = tracksIn(span).filter((track) => track.clock === "film");
    for (const { times } of filmTracks) {
      const firstKey = Math.max(1, spanAt(times, span.start));
      for (let key = firstKey; times[key] < span.end; key++) {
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
  if (index === 0) {
    return 0;
  }
  const lastDigit = index % base;
  return (lastDigit + halton(Math.floor(index / base), base)) / base;
}

/** Offsets spread over one pixel, whose mean is its centre. */
function jitterOffsets(count: number, base: number): number[] {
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
  const halfOpenS = ((shutter / 360) * fps.den) / fps.num / 2;
  const offsetsX = jitterOffsets(samples, 2);
  const offsetsY = jitterOffsets(samples, 3);
  return (t) => {
    // The shutter stays between the cuts on either side of the frame.
    const lastCut = spanAt(cuts, t);
    const opensAt = Math.max(t - halfOpenS, cuts[lastCut]);
    const closesAt = Math.min(t + halfOpenS, cuts[lastCut + 1] ?? t);
    const inTimeOrder = offsetsX.map((x, i) => ({
      t: opensAt + ((closesAt - opensAt) * (i + 0.5)) / samples,
      x,
      y: offsetsY[i],
    }));
    return inTimeOrder.sort((a, b) => Math.abs(b.t - t) - Math.abs(a.t - t));
  };
}
