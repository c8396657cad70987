import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { SHIPPED_FILM } from "./installed.js";

/**
 * The path of the timeline that a command works on. When none was given, says on stderr which it
 * took.
 */
export function chooseTimeline(
  given: string | undefined,
  log: (text: string) => void = console.error,
): string {
  if (given !== undefined) {
    const isFolder = statSync(given, { throwIfNoEntry: false })?.isDirectory();
    return isFolder ? join(given, "timeline.json") : given;
  }
  if (existsSync("timeline.json")) {
    log("Using ./timeline.json.");
    return "timeline.json";
  }
  log("There is no ./timeline.json, so this is the shipped film.");
  return SHIPPED_FILM;
}
