import { hashOf } from "../hash.js";
import type { RenderOptions } from "../options.js";
import { toSavedPlan, type Plan } from "../plan.js";
import type { Step } from "../steps.js";
import { connect, QUEUE_NAME, type StepRequest, type StepProgress } from "./queue.js";

export interface FarmRunOptions {
  options: RenderOptions;
  leaseKey: string;
  signal: AbortSignal;
  onFrame: (frame: number) => void;
  onNote: (message: string) => void;
}

/** The most steps that one render keeps in the queue, so that a second render gets its turn. */
const MAX_QUEUED_STEPS = 512;
const NO_WORKER_NOTE_MS = 5000;

/** The render's options, less those that mean something only in this process. */
function optionsForWorkers(options: RenderOptions, { job }: Plan): StepRequest["options"] {
  const { redis: _redis, signal: _signal, onEvent: _onEvent, browser: _browser, ...rest } = options;
  return { ...rest, timeline: job.project.path, output: job.output };
}

/**
 * Queues the steps, and resolves when workers have done them all. Those still waiting are withdrawn
 * if it stops early.
 */
export async function runOnFarm(
  plan: Plan,
  steps: readonly Step[],
  { options, leaseKey, signal, onFrame, onNote }: FarmRunOptions,
): Promise<void> {
  const { bullmq, connection } = await connect(options.redis!);
  const queue = new bullmq.Queue<StepRequest>(QUEUE_NAME, {
    connection,
    defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
  });
  const events = new bullmq.QueueEvents(QUEUE_NAME, { connection });
  const workerOptions = optionsForWorkers(options, plan);
  const queued = new Map<string, Step>();
  const noWorkerTimer = setTimeout(
    () => onNote("No worker has taken a step yet. Start one with: sky-director worker --redis URL"),
    NO_WORKER_NOTE_MS,
  );
  let nextStep = 0;

  /** The queue ignores a step that it already has. */
  async function enqueue(batch: readonly Step[]): Promise<void> {
    const jobs = batch.map((step) => {
      const jobId = `step-${hashOf([plan.job.output, leaseKey, step])}`;
      queued.set(jobId, step);
      const data: StepRequest = {
        ...toSavedPlan(plan),
        terms: leaseKey,
        step,
        options: workerOptions,
      };
      return { name: step.kind, data, opts: { jobId } };
    });
    if (jobs.length > 0) {
      await queue.addBulk(jobs);
    }
  }

  try {
    const onDisconnect = (): void =>
      onNote("The connection to Redis was lost. Waiting for it to come back.");
    queue.on("error", onDisconnect);
    events.on("error", onDisconnect);
    await events.waitUntilReady();
    await new Promise<void>((resolve, reject) => {
      const refillQueue = (): void => {
        const batch = steps.slice(nextStep, nextStep + MAX_QUEUED_STEPS - queued.size);
        nextStep += batch.length;
        enqueue(batch).catch(reject);
        if (queued.size === 0) {
          resolve();
        }
      };
      // A Redis that was started again may have forgotten the steps.
      connection.on("ready", () => {
        enqueue([...queued.values()]).catch(reject);
      });
      signal.throwIfAborted();
      signal.addEventListener("abort", () => reject(signal.reason));
      events.on("failed", ({ jobId, failedReason }) => {
        if (queued.has(jobId)) {
          reject(new Error(failedReason));
        }
      });
      events.on("progress", ({ jobId, data }) => {
        const progress = data as StepProgress;
        if (!queued.has(jobId)) {
          return;
        }
        clearTimeout(noWorkerTimer);
        if ("note" in progress) {
          onNote(progress.note);
        } else {
          onFrame(progress.frame);
        }
      });
      events.on("completed", ({ jobId }) => {
        const step = queued.get(jobId);
        if (!step) {
          return;
        }
        if (step.kind !== "sound") {
          for (const frame of step.frames) {
            onFrame(frame);
          }
        }
        queued.delete(jobId);
        refillQueue();
      });
      refillQueue();
    });
  } finally {
    clearTimeout(noWorkerTimer);
    const eventsClosed = events.close();
    const withdrawals = [...queued.keys()].map((jobId) => queue.remove(jobId));
    const closing = Promise.allSettled([eventsClosed, ...withdrawals]).then(() => queue.close());
    // While Redis is away, these wait for it.
    if (connection.status === "ready") {
      await closing;
    }
    connection.disconnect();
  }
}
