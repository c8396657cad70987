import { availableParallelism, totalmem } from "node:os";
import type { Backend } from "../server/browser.js";
import type { Job } from "./job.js";
import { Operator, type OperatorOptions } from "./operator.js";
import { framesIn, type Plan, type Step } from "./plan.js";

/**
 * About what one browser holds for each pixel: multisampled half floats, the lens's targets and the
 * frames in hand.
 */
const BYTES_A_PIXEL = 200;
/** Fewer samples than this do not repay starting a browser. */
const SAMPLES_A_WORKER = 48;

/**
 * A GPU waits on the CPU, which several browsers keep fed. A software renderer already uses every
 * core.
 */
export function usualWorkers({ settings }: Job, steps: readonly Step[], { kind }: Backend): number {
  if (kind !== "GPU") {
    return 1;
  }
  const byMemory =
    Math.min(totalmem() / 4, 4 * 2 ** 30) / (BYTES_A_PIXEL * settings.width * settings.height);
  const byWork = (framesIn(steps) * settings.samples) / SAMPLES_A_WORKER;
  return Math.max(1, Math.floor(Math.min(4, availableParallelism() / 2, byMemory, byWork)));
}

export interface Shift extends OperatorOptions {
  workers: number;
  /** Called once the film has loaded, before the first step. */
  begin: () => Promise<void>;
  onFrame: (frame: number) => void;
  /** Called with a failure. It must abort `signal`, which stops the other browsers. */
  stop: (error: unknown) => void;
}

/** Shares the steps between `first` and more browsers like it, which join as they come up. */
export async function runLocally(
  plan: Plan,
  steps: readonly Step[],
  first: Operator,
  shift: Shift,
): Promise<void> {
  const begun = first.setUp(plan).then(shift.begin);
  let next = 0;
  async function work(operator: Operator): Promise<void> {
    await begun;
    while (next < steps.length) {
      await operator.perform(plan, steps[next++], shift.onFrame);
    }
  }
  async function help(): Promise<void> {
    const operator = await Operator.start(plan.job, { ...shift, flags: first.booth.flags });
    try {
      if (next < steps.length) {
        await operator.setUp(plan);
      }
      await work(operator);
    } finally {
      await operator.close();
    }
  }
  await Promise.all(
    [work(first), ...Array.from({ length: shift.workers - 1 }, help)].map((each) =>
      each.catch(shift.stop),
    ),
  );
  shift.signal?.throwIfAborted();
}
