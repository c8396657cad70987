import { availableParallelism, totalmem } from "node:os";
import type { Backend } from "../server/browser.js";
import type { Job } from "./job.js";
import { Operator, type OperatorOptions } from "./operator.js";
import type { Plan, Step } from "./plan.js";

/** About what one browser holds for each pixel: multisampled half floats, the lens's targets and the frames in hand. */
const BYTES_A_PIXEL = 200;

/** A GPU waits on the CPU, which several browsers keep fed. A software renderer already uses every core. */
export function usualWorkers({ settings }: Job, { kind }: Backend): number {
  if (kind !== "GPU") return 1;
  const byMemory = Math.min(totalmem() / 4, 4 * 2 ** 30) / (BYTES_A_PIXEL * settings.width * settings.height);
  return Math.max(1, Math.floor(Math.min(4, availableParallelism() / 2, byMemory)));
}

/** Shares the steps between `first` and more browsers like it, which join as they come up. One failure stops them all. */
export async function runLocally(plan: Plan, steps: readonly Step[], first: Operator, workers: number, options: OperatorOptions, onFrame: (frame: number) => void, stop: (error: unknown) => void): Promise<void> {
  let next = 0;
  async function work(operator: Operator): Promise<void> {
    while (next < steps.length) await operator.perform(plan, steps[next++], onFrame);
  }
  async function help(): Promise<void> {
    const operator = await Operator.start(plan.job, { ...options, flags: first.booth.flags });
    try {
      if (next < steps.length) await operator.setUp(plan);
      await work(operator);
    } finally {
      await operator.close();
    }
  }
  await Promise.all([work(first), ...Array.from({ length: workers - 1 }, help)].map((each) => each.catch(stop)));
  options.signal?.throwIfAborted();
}
