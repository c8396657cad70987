import { availableParallelism, totalmem } from "node:os";
import type { Driver } from "../server/browser.js";
import type { Job } from "./job.js";
import type { Plan } from "./plan.js";
import { RenderRunner, type RunnerOptions } from "./runner.js";
import { countFrames, type Step } from "./steps.js";

const MAX_DEFAULT_WORKERS = 4;
const CORES_PER_WORKER = 2;
// The browsers together may take this share of the machine's memory, up to this many bytes.
const MEMORY_SHARE = 0.25;
const MAX_MEMORY_BYTES = 4 * 2 ** 30;
/**
 * About what one browser holds for each pixel: multisampled half floats, the lens's targets and the
 * frames in flight.
 */
const BYTES_PER_PIXEL = 200;
/** Fewer samples than this do not repay starting a browser. */
const MIN_SAMPLES_PER_WORKER = 48;

/**
 * A GPU waits on the CPU, so several browsers keep it busier than one. A software renderer already
 * uses every core.
 */
export function defaultWorkerCount(
  { settings }: Job,
  steps: readonly Step[],
  backend: Driver,
): number {
  if (backend.kind !== "GPU") {
    return 1;
  }
  const memoryBytes = Math.min(totalmem() * MEMORY_SHARE, MAX_MEMORY_BYTES);
  const byMemory = memoryBytes / (BYTES_PER_PIXEL * settings.width * settings.height);
  const byCores = availableParallelism() / CORES_PER_WORKER;
  const byWork = (countFrames(steps) * settings.samples) / MIN_SAMPLES_PER_WORKER;
  return Math.max(1, Math.floor(Math.min(MAX_DEFAULT_WORKERS, byCores, byMemory, byWork)));
}

export interface LocalRunOptions extends RunnerOptions {
  workers: number;
  /** Called once the film has loaded, before the first step. */
  onLoaded: () => Promise<void>;
  onFrame: (frame: number) => void;
  /** It must abort `signal`, which stops the other browsers. */
  onError: (error: unknown) => void;
}

/** Shares the steps between `firstRunner` and more like it, which join as they come up. */
export async function runLocally(
  plan: Plan,
  steps: readonly Step[],
  firstRunner: RenderRunner,
  options: LocalRunOptions,
): Promise<void> {
  const loaded = firstRunner.preload(plan).then(options.onLoaded);
  let nextStep = 0;

  async function runSteps(runner: RenderRunner): Promise<void> {
    await loaded;
    while (nextStep < steps.length) {
      await runner.runStep(plan, steps[nextStep++], options.onFrame);
    }
  }

  async function runStepsInNewBrowser(): Promise<void> {
    const runner = await RenderRunner.start(plan.job, { ...options, flags: firstRunner.flags });
    try {
      if (nextStep < steps.length) {
        await runner.preload(plan);
      }
      await runSteps(runner);
    } finally {
      await runner.close();
    }
  }

  const runs = [
    runSteps(firstRunner),
    ...Array.from({ length: options.workers - 1 }, runStepsInNewBrowser),
  ];
  await Promise.all(runs.map((run) => run.catch(options.onError)));
  options.signal?.throwIfAborted();
}
