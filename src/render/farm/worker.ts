import { realpath } from "node:fs/promises";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import type { Job as QueuedJob } from "bullmq";
import { launchBrowser } from "../../server/browser.js";
import { messageOf } from "../../timeline/errors.js";
import { explainDiskFault, hashOf } from "../files.js";
import { jobOf, stateOf } from "../job.js";
import { takeLease } from "../lease.js";
import { Ledger } from "../ledger.js";
import { Operator } from "../operator.js";
import { readPosted, type Plan } from "../plan.js";
import { differences, hashSources, printOf, rendererOf } from "../print.js";
import { requireFfmpeg } from "../prores.js";
import { connect, QUEUE, type Order, type Word } from "./queue.js";
import { Declined, Root } from "./root.js";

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
  /** Gives the step in hand back to the queue, and stops. */
  close(): Promise<void>;
}

/** A worker that has been silent this long has died, and its step goes to another. */
const SILENCE_MS = 10_000;
const OFFER_AGAIN_MS = 1000;
/** After this long with no step, the browser is closed, to give back the GPU's memory. */
const IDLE_MS = 60_000;

/** Does steps for any `render --redis` until it is closed. Resolves once it is listening. */
export async function startWorker({
  redis,
  root: folder = ".",
  browser,
  onLog = () => undefined,
}: WorkerOptions): Promise<FarmWorker> {
  const rootPath = await realpath(folder).catch(() =>
    Promise.reject(new Error(`There is no folder ${folder}, which --root names.`)),
  );
  const root = new Root(rootPath);
  const { backend, flags, browser: probe } = await launchBrowser(browser);
  await probe.close();
  const renderer = await rendererOf(backend);
  const { bullmq, connection } = await connect(redis);
  const name = `Worker ${process.pid} on ${hostname()}`;
  const stopping = new AbortController();
  let inHand: { key: string; plan: Plan; operator: Operator } | undefined;
  let tell: (word: Word) => void = () => undefined;
  let idle: NodeJS.Timeout | undefined;
  let lastRefusal = "";

  async function letGo(): Promise<void> {
    const held = inHand;
    inHand = undefined;
    await held?.operator.close();
  }

  async function takeUp({ id, print, options }: Order): Promise<NonNullable<typeof inHand>> {
    if (print.renderer !== renderer) {
      throw new Declined(`its renderer is ${renderer}, and the plan's is ${print.renderer}`);
    }
    await root.admit(options.output);
    await root.admit(stateOf(options.output));
    const key = hashOf([id, options]);
    if (inHand?.key === key) {
      return inHand;
    }
    const job = jobOf(await root.load(options.timeline), options);
    const inputs = await hashSources(job);
    const changed = differences(print, printOf(job, inputs, renderer));
    if (changed.length > 0) {
      throw new Error(
        `The ${changed.join(" and the ")} changed during the render. Run the same command again.`,
      );
    }
    if (job.settings.format === "mov") {
      await requireFfmpeg().catch(() =>
        Promise.reject(new Declined("it has no ffmpeg for ProRes")),
      );
    }
    await letGo();
    const operator = await Operator.start(job, {
      browser,
      flags,
      signal: stopping.signal,
      mayRead: root.admit,
      onNote: (note) => tell({ note: `${name}: ${note}` }),
    });
    return (inHand = {
      key,
      operator,
      plan: { job, id, print, inputs, ledger: new Ledger(job.state) },
    });
  }

  async function perform(order: Order): Promise<void> {
    const { step, terms, id } = order;
    const { plan, operator } = await takeUp(order);
    const { job } = plan;
    const posted = await readPosted(job.state);
    if (!posted) {
      throw new Declined(`it cannot see ${job.state}, so the folder is not shared`);
    }
    if (posted.id !== id) {
      throw new Error("A later render has taken this output over.");
    }
    const lease = await takeLease(job, terms);
    try {
      await operator.perform(plan, step, (frame) => tell({ frame }));
      onLog(
        `Did ${step.kind === "sound" ? "the sound" : `frames ${step.frames[0]}-${step.frames.at(-1)}`} of ${job.output}.`,
      );
    } catch (error) {
      await letGo();
      throw error;
    } finally {
      await lease.release();
    }
  }

  async function take(queued: QueuedJob<Order>, token?: string): Promise<void> {
    clearTimeout(idle);
    tell = (word) => void queued.updateProgress(word).catch(() => undefined);
    try {
      await perform(queued.data);
    } catch (error) {
      if (!(error instanceof Declined) && !stopping.signal.aborted) {
        const message = `${name}: ${messageOf(explainDiskFault(error, queued.data.options.output))}`;
        onLog(message);
        throw new Error(message);
      }
      if (error instanceof Declined) {
        const note = `${name} declines: ${error.message}.`;
        if (note !== lastRefusal) {
          onLog((lastRefusal = note));
        }
        tell({ note });
      }
      await queued.moveToDelayed(Date.now() + OFFER_AGAIN_MS, token);
      await sleep(100);
      throw new bullmq.DelayedError();
    } finally {
      idle = setTimeout(() => void letGo(), IDLE_MS).unref();
    }
  }

  const worker = new bullmq.Worker<Order>(QUEUE, take, {
    connection,
    lockDuration: SILENCE_MS,
    stalledInterval: SILENCE_MS / 4,
    maxStalledCount: 5,
  });
  worker.on("error", (error) => onLog(`Redis: ${messageOf(error)}`));
  await worker.waitUntilReady();
  onLog(`${name} is ready, under ${rootPath}, on ${renderer}.`);
  return {
    async close() {
      stopping.abort();
      await worker.close(connection.status !== "ready");
      await letGo();
      connection.disconnect();
    },
  };
}
