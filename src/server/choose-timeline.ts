import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { SHIPPED_FILM } from "./installed.js";

/**
 * The path of the timeline that a command works on. When none was given, says on stderr which it
 * took.
 */
export function chooseTimeline(
  given: string | undefined,
  say: (text: string) => void = console.error,
): string {
  if (given !== undefined) {
    return statSync(given, { throwIfNoEntry: false })?.isDirectory()
      ? join(given, "timeline.json")
      : given;
  }
  const isLocal = existsSync("timeline.json");
  say(
    isLocal
      ? "Using ./timeline.json."
      : "There is no ./timeline.json, so this is the shipped film.",
  );
  return isLocal ? "timeline.json" : SHIPPED_FILM;
}
