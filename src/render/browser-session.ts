import type { Driver } from "../server/browser.js";
import { openPageSession, PageError, type PageSession } from "../server/page-session.js";
import { describePageError } from "../server/project.js";
import { messageOf } from "../timeline/errors.js";
import type { Job } from "./job.js";
import type * as RenderPage from "./page/main.js";
import { CONTEXT_LOST, UPLOAD_PATH, UPLOAD_FAILED } from "./page/protocol.js";
import { watchRemoteFetches } from "./remote-fetches.js";
import { UploadReceiver } from "./uploads.js";

/** The browser failed, and not the film, so a new browser may succeed. */
export class BrowserError extends Error {
  override readonly name = "BrowserError";
}

export interface BrowserSessionOptions {
  browser?: string;
  flags?: readonly string[];
  /** Called with each project file that the page asks for. If it rejects, the session fails. */
  onFile: (path: string) => Promise<void>;
  /** The same, for what the page has fetched from another server. */
  onRemoteFile: (url: string, wasFound: boolean) => Promise<void>;
  onWarning: (text: string) => void;
}

/** `setTimeout` fires at once when it is given more than this. */
const MAX_TIMER_MS = 2 ** 31 - 1;

/** Tells a failed call that is the film's fault (a PageError) from one that is the browser's. */
function classifyCallError(error: unknown): PageError | BrowserError {
  if (error instanceof PageError) {
    return error.message === CONTEXT_LOST ? new BrowserError(CONTEXT_LOST) : error;
  }
  const [firstLine] = messageOf(error).split("\n");
  return new BrowserError(`the browser stopped (${firstLine})`);
}

/**
 * One browser showing the render page, from launch to close. After its first error, every call
 * rejects with that error.
 */
export class BrowserSession {
  readonly #job: Job;
  readonly #uploads = new UploadReceiver();
  /**
   * The `reject` of each call in flight. `Promise.race` against one long-lived promise would keep
   * every frame's result in memory until that promise settled.
   */
  readonly #rejecters = new Set<(error: unknown) => void>();
  #pageSession!: PageSession<typeof RenderPage>;
  #remoteFilesSettled!: () => Promise<unknown>;
  #firstError: unknown;
  #closed: Promise<void> | undefined;

  private constructor(job: Job) {
    this.#job = job;
  }

  static async open(job: Job, options: BrowserSessionOptions): Promise<BrowserSession> {
    const { browser, flags, onFile, onRemoteFile, onWarning } = options;
    const session = new BrowserSession(job);
    session.#pageSession = await openPageSession({
      project: job.project,
      page: "render",
      browser,
      flags,
      routes: { [UPLOAD_PATH]: session.#uploads.route },
      onFile: (path) =>
        onFile(path).catch((error: unknown) => {
          throw session.fail(error);
        }),
      onWarning,
    });
    const { page } = session.#pageSession;
    session.#remoteFilesSettled = watchRemoteFetches(page, (url, wasFound) =>
      onRemoteFile(url, wasFound).catch((error: unknown) => void session.fail(error)),
    );
    page.on("pageerror", (error) => {
      if (error.message === UPLOAD_FAILED) {
        session.fail(new BrowserError(UPLOAD_FAILED));
      } else {
        session.fail(new PageError(describePageError(job.project, error)));
      }
    });
    page.on("crash", () => session.fail(new BrowserError("the page crashed")));
    page.on("close", () => session.fail(new BrowserError("the browser stopped")));
    return session;
  }

  get backend(): Driver {
    return this.#pageSession.backend;
  }

  get flags(): readonly string[] {
    return this.#pageSession.flags;
  }

  /** Rejects every call, in flight or to come. Returns the session's first error. */
  fail(error: unknown): unknown {
    this.#firstError ??= error;
    for (const reject of this.#rejecters) {
      reject(this.#firstError);
    }
    return this.#firstError;
  }

  /** Calls one of the page's exports, which has the job's timeout for each sample. */
  readonly call: PageSession<typeof RenderPage>["call"] = (name, ...args) => {
    const result = this.#pageSession.call(name, ...args).catch((error: unknown) => {
      throw classifyCallError(error);
    });
    // What a frame read is recorded before the frame is kept.
    return this.#withTimeout(result.finally(this.#remoteFilesSettled));
  };

  /**
   * Makes a call for which the page uploads bytes. It resolves when the page is free again, which
   * may be before the bytes arrive.
   */
  async callWithUpload(
    call: (uploadId: string) => Promise<unknown>,
  ): Promise<{ bytes: Promise<Buffer> }> {
    const { id, bytes } = this.#uploads.expect();
    await call(id);
    return { bytes: this.#withTimeout(bytes) };
  }

  /** Takes back an upload's buffer, to receive the next one in. */
  recycle(bytes: Buffer): void {
    this.#uploads.recycle(bytes);
  }

  close(): Promise<void> {
    this.fail(new BrowserError("the browser was closed"));
    this.#closed ??= this.#pageSession.close();
    return this.#closed;
  }

  /** Settles as `work` does, unless the session fails first. Running out of time fails it. */
  #withTimeout<Value>(work: Promise<Value>): Promise<Value> {
    const seconds = this.#job.timeoutS * this.#job.settings.samples;
    const timer = setTimeout(
      () =>
        this.fail(new BrowserError(`it was not done after ${seconds} s (--timeout allows more)`)),
      Math.min(seconds * 1000, MAX_TIMER_MS),
    );
    let rejecter!: (error: unknown) => void;
    return new Promise<Value>((resolve, reject) => {
      rejecter = reject;
      this.#rejecters.add(reject);
      work.then(resolve, reject);
      if (this.#firstError) {
        reject(this.#firstError);
      }
    }).finally(() => {
      clearTimeout(timer);
      this.#rejecters.delete(rejecter);
    });
  }
}
