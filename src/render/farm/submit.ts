import { hashOf } from "../files.js";
import type { RenderOptions } from "../options.js";
import type { Plan, Step } from "../plan.js";
import { connect, QUEUE, type Order, type Word } from "./queue.js";

export interface Submission {
  options: RenderOptions;
  terms: string;
  signal: AbortSignal;
  onFrame: (frame: number) => void;
  onNote: (message: string) => void;
}

/** The most steps that one render keeps in the queue, so that a second render gets its turn. */
const WINDOW = 512;
const PATIENCE_MS = 5000;

/**
 * Queues the steps, and resolves when workers have done them all. Those still waiting are withdrawn
 * if it stops early.
 */
export async function runOnFarm(
  plan: Plan,
  steps: readonly Step[],
  { options, terms, signal, onFrame, onNote }: Submission,
): Promise<void> {
  const { job, id, print } = plan;
  const { bullmq, connection } = await connect(options.redis!);
  const queue = new bullmq.Queue<Order>(QUEUE, {
    connection,
    defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
  });
  const events = new bullmq.QueueEvents(QUEUE, { connection });
  const {
    redis: _redis,
    signal: _signal,
    onEvent: _onEvent,
    browser: _browser,
    ...asked
  } = options;
  const sent = { ...asked, timeline: job.project.path, output: job.output };
  const queued = new Map<string, Step>();
  const waiting = setTimeout(
    () => onNote("No worker has taken a step yet. Start one with: sky-director worker --redis URL"),
    PATIENCE_MS,
  );
  let next = 0;

  /** The queue ignores a step that it already has. */
  async function offer(batch: readonly Step[]): Promise<void> {
    const jobs = batch.map((step) => {
      const jobId = `step-${hashOf([job.output, terms, step])}`;
      queued.set(jobId, step);
      return { name: step.kind, data: { id, print, terms, step, options: sent }, opts: { jobId } };
    });
    if (jobs.length > 0) {
      await queue.addBulk(jobs);
    }
  }

  try {
    const broke = (): void => onNote("The connection to Redis broke. Waiting for it to come back.");
    queue.on("error", broke);
    events.on("error", broke);
    await events.waitUntilReady();
    await new Promise<void>((resolve, reject) => {
      const advance = (): void => {
        const batch = steps.slice(next, next + WINDOW - queued.size);
        next += batch.length;
        offer(batch).catch(reject);
        if (queued.size === 0) {
          resolve();
        }
      };
      // A Redis that was started again may have forgotten the steps.
      connection.on("ready", () => void offer([...queued.values()]).catch(reject));
      signal.throwIfAborted();
      signal.addEventListener("abort", () => reject(signal.reason));
      events.on(
        "failed",
        ({ jobId, failedReason }) => queued.has(jobId) && reject(new Error(failedReason)),
      );
      events.on("progress", ({ jobId, data }) => {
        const word = data as Word;
        if (!queued.has(jobId)) {
          return;
        }
        clearTimeout(waiting);
        if ("note" in word) {
          onNote(word.note);
        } else {
          onFrame(word.frame);
        }
      });
      events.on("completed", ({ jobId }) => {
        const step = queued.get(jobId);
        if (!step) {
          return;
        }
        if (step.kind !== "sound") {
          for (const frame of step.frames) onFrame(frame);
        }
        queued.delete(jobId);
        advance();
      });
      advance();
    });
  } finally {
    clearTimeout(waiting);
    const closing = Promise.allSettled([
      events.close(),
      ...[...queued.keys()].map((jobId) => queue.remove(jobId)),
    ]).then(() => queue.close());
    // While Redis is away, these wait for it.
    if (connection.status === "ready") {
      await closing;
    }
    connection.disconnect();
  }
}
