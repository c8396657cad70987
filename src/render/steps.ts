import { join } from "node:path";
import { hashOf } from "./hash.js";
import type { Job } from "./job.js";
import type { Plan } from "./plan.js";
import { EXTENSIONS } from "./state-folder.js";

/** One unit of work. It can be done on any machine, at any time, and twice with no harm. */
export interface Step {
  /**
   * Pictures are output files. A clip is a run of video that starts on a key frame, and the sound
   * is the whole audio track: each is saved as a segment, to be joined at the end.
   */
  readonly kind: "pictures" | "clip" | "sound";
  readonly frames: readonly number[];
}

/** A short sequence is cut into up to this many steps, so that every worker and shard has some. */
const SHORT_SEQUENCE_STEPS = 32;

/** Splits ascending frames wherever `belongTogether` is false of two neighbours. */
export function groupFrames(
  frames: readonly number[],
  belongTogether: (previous: number, frame: number) => boolean,
): number[][] {
  const groups: number[][] = [];
  for (const [i, frame] of frames.entries()) {
    if (i > 0 && belongTogether(frames[i - 1], frame)) {
      groups[groups.length - 1].push(frame);
    } else {
      groups.push([frame]);
    }
  }
  return groups;
}

function videoSteps({ frames, chunk, project }: Job): Step[] {
  // Clips end at fixed frames, so that the key frames do not depend on the range or on who drew
  // them.
  const chunkOf = (frame: number): number => Math.floor(frame / chunk);
  const runs = groupFrames(frames, (previous, frame) => chunkOf(previous) === chunkOf(frame));
  const clips = runs.map((run): Step => ({ kind: "clip", frames: run }));
  return project.audio ? [{ kind: "sound", frames }, ...clips] : clips;
}

function pictureSteps({ frames, chunk }: Job): Step[] {
  const framesPerStep = Math.min(chunk, Math.ceil(frames.length / SHORT_SEQUENCE_STEPS));
  const steps: Step[] = [];
  for (let first = 0; first < frames.length; first += framesPerStep) {
    steps.push({ kind: "pictures", frames: frames.slice(first, first + framesPerStep) });
  }
  return steps;
}

/** Every step of a job: its sound first, and then the rest in the order of the film. */
export const stepsOf = (job: Job): Step[] =>
  job.kind === "video" ? videoSteps(job) : pictureSteps(job);

/** How many frames these steps draw. */
export const countFrames = (steps: readonly Step[]): number =>
  steps.reduce((sum, step) => sum + (step.kind === "sound" ? 0 : step.frames.length), 0);

/** Where a clip or the sound is kept until the video is joined. */
export function segmentPath({ job, id, sound }: Plan, step: Step): string {
  const hash = hashOf([id, step.kind, step.frames, step.kind === "sound" ? sound : undefined]);
  return join(job.stateFolder, hash + EXTENSIONS.segment);
}
