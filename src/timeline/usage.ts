import type { Timeline } from "./timeline.js";

/** Whether a channel whose default is 0 ever leaves it. */
export function usesChannel({ acts }: Timeline, channel: string): boolean {
  const tracks = new Set(acts.map((act) => act.tracks.get(channel)));
  return [...tracks].some((track) => track?.values.some((value) => value !== 0));
}

/** Every value that a label takes in the film. */
export const labelsOf = ({ acts }: Timeline, label: string): string[] => [
  ...new Set(acts.flatMap((act) => act.labels[label] ?? [])),
];
