import type { Timeline } from "../timeline/timeline.js";
import { formatSeconds } from "./format.js";

/** What to say of a second before the film's start or after its end, and nothing of any other. */
export function outsideFilmNote({ duration }: Timeline, t: number): string | undefined {
  if (t >= 0 && t <= duration) {
    return undefined;
  }
  const which = t < 0 ? "first" : "last";
  return `The film runs from 0 to ${formatSeconds(duration)}, so this is its ${which} state.`;
}
