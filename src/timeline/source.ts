import type { Path, Place } from "./errors.js";

/** Where a timeline came from. */
export interface TimelineSource {
  /**
   * The timeline's absolute path or URL, which `scene`, `audio` and other files are relative to.
   */
  readonly location: string | undefined;
  /** The absolute path or URL of the timeline and of each act file. */
  readonly files: readonly string[];
  /** The file, line and field of a path such as a track's. */
  locate(path: Path): Place;
}
