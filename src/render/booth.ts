import type { IncomingMessage } from "node:http";
import { finished } from "node:stream/promises";
import type { Backend } from "../server/browser.js";
import { describePageError } from "../server/project.js";
import type { Route } from "../server/server.js";
import { openSession, PageError, type Session } from "../server/session.js";
import { messageOf } from "../timeline/errors.js";
import type { Job } from "./job.js";
import type * as RenderPage from "./page/main.js";
import { CONTEXT_LOST, DELIVERY_PATH, UNDELIVERED } from "./page/protocol.js";

/** The browser failed, and not the film: a new one may succeed. */
export class Mishap extends Error {
  override readonly name = "Mishap";
}

export interface BoothOptions {
  browser?: string;
  flags?: readonly string[];
  /**
   * Called with each project file that the page asks for. If it rejects, so does all that follows.
   */
  onFile: (path: string) => Promise<void>;
  onWarning: (text: string) => void;
}

/**
 * One life of one browser on the render page. After its first fault, every call rejects with that
 * fault.
 */
export class Booth {
  readonly #job: Job;
  readonly #awaited = new Map<string, (bytes: Buffer) => void>();
  /** A promise that is raced keeps each loser until it settles, so waiters are kept by hand. */
  readonly #waiters = new Set<(error: unknown) => void>();
  readonly #spares: Buffer[] = [];
  #session!: Session<typeof RenderPage>;
  #fault: unknown;
  #tickets = 0;
  #closed: Promise<void> | undefined;

  private constructor(job: Job) {
    this.#job = job;
  }

  static async open(job: Job, { browser, flags, onFile, onWarning }: BoothOptions): Promise<Booth> {
    const booth = new Booth(job);
    const receive: Route = async (request, response, url) => {
      booth.#awaited.get(url.search.slice(1))?.(await booth.#bodyOf(request));
      response.end();
    };
    const guarded = (path: string): Promise<void> =>
      onFile(path).catch((error: unknown) => Promise.reject(booth.fail(error)));
    booth.#session = await openSession({
      project: job.project,
      page: "render",
      browser,
      flags,
      routes: { [DELIVERY_PATH]: receive },
      onFile: guarded,
      onWarning,
    });
    const { page } = booth.#session;
    page.on("pageerror", (error) =>
      booth.fail(
        error.message === UNDELIVERED
          ? new Mishap(UNDELIVERED)
          : new PageError(describePageError(job.project, error)),
      ),
    );
    page.on("crash", () => booth.fail(new Mishap("the page crashed")));
    page.on("close", () => booth.fail(new Mishap("the browser stopped")));
    return booth;
  }

  get backend(): Backend {
    return this.#session.backend;
  }

  get flags(): readonly string[] {
    return this.#session.flags;
  }

  /** Ends all waiting. Returns the first fault. */
  fail(error: unknown): unknown {
    this.#fault ??= error;
    for (const reject of this.#waiters) {
      reject(this.#fault);
    }
    return this.#fault;
  }

  /** Calls the page, which has the job's timeout for each sample. */
  readonly call: Session<typeof RenderPage>["call"] = (name, ...args) =>
    this.#watch(
      this.#session.call(name, ...args).catch((error: unknown) => {
        const isFilmsFault = error instanceof PageError && error.message !== CONTEXT_LOST;
        throw isFilmsFault
          ? error
          : new Mishap(
              error instanceof PageError
                ? CONTEXT_LOST
                : `the browser stopped (${messageOf(error).split("\n")[0]})`,
            );
      }),
    );

  /**
   * Makes a call that sends bytes under a ticket. It resolves when the page is free again, which
   * may be before they arrive.
   */
  async order(call: (ticket: string) => Promise<unknown>): Promise<{ bytes: Promise<Buffer> }> {
    const ticket = String(this.#tickets++);
    const arrival = new Promise<Buffer>((resolve) => this.#awaited.set(ticket, resolve)).finally(
      () => this.#awaited.delete(ticket),
    );
    await call(ticket);
    return { bytes: this.#watch(arrival) };
  }

  /**
   * Takes back a frame's bytes for the next. New memory for each would have Node collecting garbage
   * for longer than it encodes.
   */
  recycle(bytes: Buffer): void {
    this.#spares.push(bytes);
  }

  close(): Promise<void> {
    this.fail(new Mishap("the browser was closed"));
    return (this.#closed ??= this.#session.close());
  }

  /** In memory of its own, which any typed array can view. */
  async #bodyOf(request: IncomingMessage): Promise<Buffer> {
    const length = Number(request.headers["content-length"]);
    const body =
      this.#spares.at(-1)?.length === length ? this.#spares.pop()! : Buffer.allocUnsafeSlow(length);
    let end = 0;
    await finished(request.on("data", (part: Buffer) => (end += part.copy(body, end))));
    return body;
  }

  #watch<Value>(work: Promise<Value>): Promise<Value> {
    const seconds = this.#job.timeoutS * this.#job.settings.samples;
    const timer = setTimeout(
      () => this.fail(new Mishap(`it was not done after ${seconds} s (--timeout allows more)`)),
      Math.min(seconds * 1000, 2 ** 31 - 1),
    );
    let waiter!: (error: unknown) => void;
    return new Promise<Value>((resolve, reject) => {
      this.#waiters.add((waiter = reject));
      work.then(resolve, reject);
      if (this.#fault) {
        reject(this.#fault);
      }
    }).finally(() => {
      clearTimeout(timer);
      this.#waiters.delete(waiter);
    });
  }
}
