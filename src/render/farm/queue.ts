import type * as BullMQ from "bullmq";
import type { Redis } from "ioredis";
import { messageOf } from "../../timeline/errors.js";
import type { RenderOptions } from "../options.js";
import type { SavedPlan } from "../plan.js";
import type { Step } from "../steps.js";

export const QUEUE_NAME = "sky-director";

/**
 * One step, with all that a worker needs to make the same plan. Paths are absolute. Redis stores
 * it, so its field names may not change.
 */
export interface StepRequest extends SavedPlan {
  readonly options: RenderOptions & { timeline: string };
  readonly step: Step;
  /** The render's lease key. */
  readonly terms: string;
}

/** What a worker reports of a step. */
export type StepProgress = { frame: number } | { note: string };

/**
 * Loads the optional packages and connects. Rejects at once if Redis is not there; later breaks are
 * waited out.
 */
export async function connect(url: string): Promise<{ bullmq: typeof BullMQ; connection: Redis }> {
  const address = URL.canParse(url) ? new URL(url) : undefined;
  if (address?.protocol !== "redis:" && address?.protocol !== "rediss:") {
    throw new RangeError("--redis takes a URL, such as redis://127.0.0.1:6379.");
  }
  const packages = Promise.all([import("bullmq"), import("ioredis")]);
  const [bullmq, { Redis }] = await packages.catch(() => {
    throw new Error("The farm needs two more packages. Run: npm install bullmq ioredis");
  });
  const connection = new Redis(url, { lazyConnect: true, maxRetriesPerRequest: null });
  let socketError: unknown;
  connection.on("error", (error) => {
    socketError = error;
  });
  try {
    await connection.connect();
  } catch (error) {
    connection.disconnect();
    const reason = messageOf(socketError ?? error) || "the connection was refused";
    // The host alone is shown, since the URL may hold a password.
    throw new Error(`Redis at ${address.host} cannot be reached: ${reason}.`);
  }
  return { bullmq, connection };
}
