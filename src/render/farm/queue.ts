import type * as BullMQ from "bullmq";
import type { Redis } from "ioredis";
import { messageOf } from "../../timeline/errors.js";
import type { RenderOptions } from "../options.js";
import type { Posted, Step } from "../plan.js";

export const QUEUE = "sky-director";

/** One step, with all that a worker needs to make the same plan. Paths are absolute. */
export interface Order extends Posted {
  readonly options: RenderOptions & { timeline: string };
  readonly step: Step;
  /** Those of the render's lease. */
  readonly terms: string;
}

/** What a worker reports of a step. */
export type Word = { frame: number } | { note: string };

/**
 * Loads the optional packages and connects. Rejects at once if Redis is not there; later breaks are
 * waited out.
 */
export async function connect(url: string): Promise<{ bullmq: typeof BullMQ; connection: Redis }> {
  const address = URL.canParse(url) ? new URL(url) : undefined;
  if (address?.protocol !== "redis:" && address?.protocol !== "rediss:") {
    throw new RangeError("--redis takes a URL, such as redis://127.0.0.1:6379.");
  }
  const [bullmq, { Redis }] = await Promise.all([import("bullmq"), import("ioredis")]).catch(() =>
    Promise.reject(new Error("The farm needs two more packages. Run: npm install bullmq ioredis")),
  );
  const connection = new Redis(url, { lazyConnect: true, maxRetriesPerRequest: null });
  let cause: unknown;
  connection.on("error", (error) => (cause = error));
  try {
    await connection.connect();
  } catch (error) {
    connection.disconnect();
    // The host alone is shown, since the URL may hold a password.
    throw new Error(
      `Redis at ${address.host} cannot be reached: ${messageOf(cause ?? error) || "the connection was refused"}.`,
    );
  }
  return { bullmq, connection };
}
