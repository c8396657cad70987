import type { Timeline } from "../timeline/timeline.js";

/** Every time at which one of the named channels may bend or cut, from 0 to the film's end. */
export function knotsOf(
  { acts, duration }: Timeline,
  names: readonly string[],
  others: readonly number[] = [],
): Float64Array {
  const knots = new Set([0, duration, ...others]);
  for (const name of names) {
    acts.forEach((act, i) => {
      const track = act.tracks.get(name);
      if (i > 0 && track === acts[i - 1].tracks.get(name)) {
        return;
      }
      knots.add(act.start).add(act.start + act.blend);
      for (const time of track?.times ?? []) {
        knots.add(time);
      }
    });
  }
  return Float64Array.from([...knots].filter((t) => t >= 0 && t <= duration)).sort();
}
