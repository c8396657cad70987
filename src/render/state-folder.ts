import { basename, dirname, join } from "node:path";

// Beside each output lies a hidden folder that records what is done, so that a render can resume.
// Folders saved by earlier releases must keep opening, so none of these names may change.

export const stateFolderOf = (output: string): string =>
  join(dirname(output), ".sky-director", basename(output));

/** Says which plan is being rendered: see `SavedPlan`. */
export const PLAN_FILE = "plan.json";

/** Holds the frames of an earlier plan until they are drawn again, or that plan returns. */
export const PREVIOUS_FRAMES_FOLDER = "previous";

export const EXTENSIONS = {
  /** One writer's part of the `OutputManifest`. */
  manifest: ".ledger",
  /** An encoded clip, or the sound, waiting to be joined into a video. */
  segment: ".piece",
  /** A file that is still being written. */
  temporary: ".draft",
  /** One process's `Lease` on the output. */
  lease: ".lease",
} as const;
