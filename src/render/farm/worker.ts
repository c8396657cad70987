import { realpath } from "node:fs/promises";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import type { Job as QueuedJob } from "bullmq";
import { launchBrowser } from "../../server/browser.js";
import { messageOf } from "../../timeline/errors.js";
import { explainDiskError } from "../files.js";
import {
  changedParts,
  describeParts,
  describeRenderer,
  fingerprintOf,
  hashTimelineFiles,
} from "../fingerprint.js";
import { hashOf } from "../hash.js";
import { jobOf, outputName } from "../job.js";
import { acquireLease } from "../lease.js";
import { OutputManifest } from "../output-manifest.js";
import { readSavedPlan, type Plan } from "../plan.js";
import { requireFfmpeg } from "../prores.js";
import { RenderRunner } from "../runner.js";
import { stateFolderOf } from "../state-folder.js";
import type { Step } from "../steps.js";
import { connect, QUEUE_NAME, type StepProgress, type StepRequest } from "./queue.js";
import { DeclinedError, WorkerRoot } from "./root.js";

export interface WorkerOptions {
  /** Such as `redis://127.0.0.1:6379`. */
  redis: string;
  /** The worker reads and writes only under this folder. Default: the working folder. */
  root?: string;
  /** The browser's path. Default: `CHROME_PATH`, or else it is found. */
  browser?: string;
  /** Called with a line for each thing that it does or declines. */
  onLog?: (line: string) => void;
}

export interface FarmWorker {
  /** Gives the step that it is doing back to the queue, and stops. */
  close(): Promise<void>;
}

/** The render whose step came last. Its browser is kept open for the next. */
interface OpenRender {
  /** Equal for the steps of one render. */
  key: string;
  plan: Plan;
  runner: RenderRunner;
}

/** A worker that has been silent this long has died, and its step goes to another. */
const LOCK_DURATION_MS = 10_000;
const STALL_CHECK_MS = LOCK_DURATION_MS / 4;
/** A step fails when more workers than this have died on it. */
const MAX_STALLS = 5;
/** A declined step returns to the queue after this long. */
const REQUEUE_DELAY_MS = 1000;
/** A pause after declining, so that a worker does not spin through a render's every step. */
const DECLINE_PAUSE_MS = 100;
/** After this long with no step, the browser is closed, to give back the GPU's memory. */
const IDLE_MS = 60_000;

const describeStep = ({ kind, frames }: Step): string =>
  kind === "sound" ? "the sound" : `frames ${frames[0]}-${frames.at(-1)}`;

/**
 * Makes the submitter's plan again from the files, and rejects if it does not come out the same.
 */
async function rebuildPlan(root: WorkerRoot, request: StepRequest): Promise<Plan> {
  const { id, print: fingerprint, sound, options } = request;
  const job = jobOf(await root.loadProject(options.timeline), options);
  const inputs = await hashTimelineFiles(job);
  const changed = changedParts(fingerprint, await fingerprintOf(job, inputs, fingerprint.renderer));
  if (changed.length > 0) {
    throw new Error(
      `${describeParts(changed)} changed during the render. Run the same command again.`,
    );
  }
  if (job.settings.format === "mov") {
    await requireFfmpeg().catch(() => {
      throw new DeclinedError("it has no ffmpeg for ProRes");
    });
  }
  return { id, fingerprint, job, inputs, sound, manifest: new OutputManifest(job.stateFolder) };
}

/** Rejects unless the state folder, as this machine sees it, has this plan as its latest. */
async function checkPlanIsCurrent({ id, job }: Plan): Promise<void> {
  const saved = await readSavedPlan(job.stateFolder);
  if (!saved) {
    throw new DeclinedError(`it cannot see ${job.stateFolder}, so the folder is not shared`);
  }
  if (saved.id !== id) {
    throw new Error("A later render has taken this output over.");
  }
}

/** Does steps for any `render --redis` until it is closed. Resolves once it is listening. */
export async function startWorker({
  redis,
  root: folder = ".",
  browser,
  onLog = () => undefined,
}: WorkerOptions): Promise<FarmWorker> {
  const rootPath = await realpath(folder).catch(() => {
    throw new Error(`There is no folder ${folder}, which --root names.`);
  });
  const root = new WorkerRoot(rootPath);
  const { backend, flags, browser: trialBrowser } = await launchBrowser(browser);
  await trialBrowser.close();
  const renderer = await describeRenderer(backend);
  const { bullmq, connection } = await connect(redis);
  const name = `Worker ${process.pid} on ${hostname()}`;
  const stopping = new AbortController();
  let openRender: OpenRender | undefined;
  let currentJob: QueuedJob<StepRequest> | undefined;
  let idleTimer: NodeJS.Timeout | undefined;
  let lastDeclineNote = "";

  function reportProgress(progress: StepProgress): void {
    currentJob?.updateProgress(progress).catch(() => undefined);
  }

  async function closeRender(): Promise<void> {
    const closing = openRender;
    openRender = undefined;
    await closing?.runner.close();
  }

  async function openRenderFor(request: StepRequest): Promise<OpenRender> {
    const { id, print: fingerprint, sound, options } = request;
    if (fingerprint.renderer !== renderer) {
      throw new DeclinedError(
        `its renderer is ${renderer}, and the plan's is ${fingerprint.renderer}`,
      );
    }
    await root.checkAccess(options.output);
    await root.checkAccess(stateFolderOf(options.output));
    const key = hashOf([id, sound, options]);
    // The browser holds the assets that it has read. They are known to be current only while their
    // record stands, since that is what the submitter checked.
    if (openRender?.key === key && (await openRender.plan.manifest.isIntact())) {
      return openRender;
    }
    const plan = await rebuildPlan(root, request);
    await closeRender();
    const runner = await RenderRunner.start(plan.job, {
      browser,
      flags,
      signal: stopping.signal,
      checkAccess: root.checkAccess,
      onNote: (note) => reportProgress({ note: `${name}: ${note}` }),
    });
    openRender = { key, plan, runner };
    return openRender;
  }

  async function runStep(request: StepRequest): Promise<void> {
    const { step, terms: leaseKey } = request;
    const { plan, runner } = await openRenderFor(request);
    await checkPlanIsCurrent(plan);
    const lease = await acquireLease(plan.job, leaseKey);
    try {
      await runner.runStep(plan, step, (frame) => reportProgress({ frame }));
      onLog(`Did ${describeStep(step)} of ${outputName(plan.job)}.`);
    } catch (error) {
      await closeRender();
      throw error;
    } finally {
      await lease.release();
    }
  }

  function reportDeclined(error: DeclinedError): void {
    const note = `${name} declines: ${error.message}.`;
    if (note !== lastDeclineNote) {
      lastDeclineNote = note;
      onLog(note);
    }
    reportProgress({ note });
  }

  async function processJob(queued: QueuedJob<StepRequest>, token?: string): Promise<void> {
    clearTimeout(idleTimer);
    currentJob = queued;
    try {
      await runStep(queued.data);
    } catch (error) {
      if (error instanceof DeclinedError) {
        reportDeclined(error);
      } else if (!stopping.signal.aborted) {
        const explained = explainDiskError(error, queued.data.options.output);
        const message = `${name}: ${messageOf(explained)}`;
        onLog(message);
        throw new Error(message);
      }
      // The step goes back to the queue. A DelayedError tells BullMQ that it has not failed.
      await queued.moveToDelayed(Date.now() + REQUEUE_DELAY_MS, token);
      await sleep(DECLINE_PAUSE_MS);
      throw new bullmq.DelayedError();
    } finally {
      idleTimer = setTimeout(() => void closeRender(), IDLE_MS).unref();
    }
  }

  const worker = new bullmq.Worker<StepRequest>(QUEUE_NAME, processJob, {
    connection,
    lockDuration: LOCK_DURATION_MS,
    stalledInterval: STALL_CHECK_MS,
    maxStalledCount: MAX_STALLS,
  });
  worker.on("error", (error) => onLog(`Redis: ${messageOf(error)}`));
  await worker.waitUntilReady();
  onLog(`${name} is ready, under ${rootPath}, on ${renderer}.`);
  return {
    async close() {
      stopping.abort();
      // A graceful close would wait for a Redis that is away.
      const force = connection.status !== "ready";
      await worker.close(force);
      await closeRender();
      connection.disconnect();
    },
  };
}
