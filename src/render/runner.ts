import { basename } from "node:path";
import type { Driver } from "../server/browser.js";
import { PageError } from "../server/page-session.js";
import { secondsAt } from "../time/rate.js";
import { BrowserError, BrowserSession } from "./browser-session.js";
import { writeAtomically, type Content } from "./files.js";
import { describeRenderer } from "./fingerprint.js";
import { hashFile, hashOf, MISSING_FILE } from "./hash.js";
import { hashInput } from "./inputs.js";
import { pathOf, type Job } from "./job.js";
import { encodePicture } from "./pictures.js";
import { inputChangedError, provenanceOf, recordInput, type Plan } from "./plan.js";
import { writeProres, type FrameSource } from "./prores.js";
import { createShutter, type Sample } from "./shutter.js";
import { groupFrames, segmentPath, type Step } from "./steps.js";

export interface RunnerOptions {
  browser?: string;
  /** Another runner's browser flags, to get its back end without a search. */
  flags?: readonly string[];
  signal?: AbortSignal;
  /** Rejects if the page may not read a file. */
  checkAccess?: (path: string) => Promise<void>;
  onNote: (message: string) => void;
}

type FrameListener = (frame: number) => void;

const MAX_ATTEMPTS = 3;
// How much may be on its way to the disk while the next frame is drawn.
const MAX_FRAMES_IN_FLIGHT = 4;
const MAX_PIXELS_IN_FLIGHT = 8 * 2 ** 20;

async function writeSegment(plan: Plan, step: Step, content: Content): Promise<void> {
  const { job, id, manifest } = plan;
  const path = segmentPath(plan, step);
  await manifest.add({ id, segment: basename(path), hash: hashOf(job.origin) });
  await writeAtomically(path, job.stateFolder, content);
}

/** Does a job's steps in one browser, and starts another when that fails. */
export class RenderRunner {
  readonly #job: Job;
  readonly #options: RunnerOptions;
  readonly #samplesAt: (t: number) => Sample[];
  #session!: BrowserSession;
  #plan: Plan | undefined;
  #isFilmLoaded = false;
  #isEncodingSound = false;
  /** What is being done, as the subject of an error message: "Frame 12". */
  #activity = "";

  private constructor(job: Job, options: RunnerOptions) {
    this.#job = job;
    this.#options = options;
    this.#samplesAt = createShutter(job.project.timeline, job.settings);
  }

  /** Starts the browser. The film is not loaded until the first step. */
  static async start(job: Job, options: RunnerOptions): Promise<RenderRunner> {
    const runner = new RenderRunner(job, options);
    await runner.#launch(options.flags);
    options.signal?.addEventListener("abort", runner.#onAbort);
    return runner;
  }

  get backend(): Driver {
    return this.#session.backend;
  }

  get flags(): readonly string[] {
    return this.#session.flags;
  }

  /** Loads the film ahead of the first step, to find its faults before anything is changed. */
  preload(plan: Plan): Promise<void> {
    return this.#withRetries(plan, async () => undefined);
  }

  /** `onFrame` may be called twice for one frame, after a retry. */
  runStep(plan: Plan, step: Step, onFrame: FrameListener): Promise<void> {
    switch (step.kind) {
      case "sound":
        return this.#withRetries(plan, () => this.#writeSound(plan, step));
      case "clip":
        return this.#withRetries(plan, () => this.#writeClip(plan, step, onFrame));
      case "pictures": {
        const framesLeft = new Set(step.frames);
        return this.#withRetries(plan, () => this.#writePictures(plan, framesLeft, onFrame));
      }
    }
  }

  async close(): Promise<void> {
    this.#options.signal?.removeEventListener("abort", this.#onAbort);
    await this.#session.close();
  }

  readonly #onAbort = (): void => {
    this.#session.fail(this.#options.signal!.reason);
  };

  readonly #onFile = async (path: string): Promise<void> => {
    await this.#options.checkAccess?.(path);
    const plan = this.#plan!;
    const hash = await hashFile(path);
    if (!this.#isEncodingSound || path !== this.#job.project.audio) {
      await recordInput(plan, path, hash);
    } else if (hash !== plan.sound) {
      throw inputChangedError(path);
    }
  };

  /** Node fetches the file too, as it will when a later render asks whether it has changed. */
  readonly #onRemoteFile = async (url: string, wasFound: boolean): Promise<void> => {
    const hash = wasFound ? await hashInput(this.#job, url, this.#options.signal) : MISSING_FILE;
    if (wasFound && hash === MISSING_FILE) {
      this.#options.onNote(`${url} answers only the scene, so a change to it would go unseen.`);
    } else {
      await recordInput(this.#plan!, url, hash);
    }
  };

  async #launch(flags: readonly string[] | undefined): Promise<void> {
    const { browser, onNote } = this.#options;
    this.#session = await BrowserSession.open(this.#job, {
      browser,
      flags,
      onFile: this.#onFile,
      onRemoteFile: this.#onRemoteFile,
      onWarning: onNote,
    });
    this.#isFilmLoaded = false;
  }

  async #loadFilm(plan: Plan): Promise<void> {
    this.#activity = "Loading the film";
    const renderer = await describeRenderer(this.backend);
    const expected = plan.fingerprint.renderer;
    if (renderer !== expected) {
      throw new BrowserError(`the browser came up on ${renderer}, and not on ${expected}`);
    }
    const note = await this.#session.call("open", this.#job.settings);
    if (note) {
      this.#options.onNote(note);
    }
    this.#isFilmLoaded = true;
  }

  /** Does `work` with the film loaded. After a BrowserError it does it again in a new browser. */
  async #withRetries(plan: Plan, work: () => Promise<void>): Promise<void> {
    const { signal, onNote } = this.#options;
    const failuresByActivity = new Map<string, number>();
    this.#plan = plan;
    while (true) {
      try {
        signal?.throwIfAborted();
        if (!this.#isFilmLoaded) {
          await this.#loadFilm(plan);
        }
        return await work();
      } catch (error) {
        signal?.throwIfAborted();
        const activity = this.#activity;
        if (error instanceof PageError) {
          throw new Error(`${activity} failed: ${error.message}`);
        }
        if (!(error instanceof BrowserError)) {
          throw error;
        }
        const failures = (failuresByActivity.get(activity) ?? 0) + 1;
        failuresByActivity.set(activity, failures);
        if (failures === MAX_ATTEMPTS) {
          throw new Error(
            `${activity} failed ${failures} times: ${error.message}. What is done is kept.`,
          );
        }
        onNote(`${activity} failed: ${error.message}. Trying again in a new browser.`);
        await this.#session.close();
        await this.#launch(this.flags);
      }
    }
  }

  /** With an upload id the page sends the pixels. Without one it adds them to its clip. */
  #draw(frame: number, uploadId?: string): Promise<void> {
    const t = this.#job.at ?? secondsAt(frame, this.#job.settings.fps);
    this.#activity = `Frame ${frame}`;
    return this.#session.call("draw", t, this.#samplesAt(t), uploadId);
  }

  /**
   * Draws each frame while `write` is at work on those before it. `write` is called in the frames'
   * order.
   */
  async #drawPipelined(
    frames: readonly number[],
    write: (pixels: Buffer, frame: number) => Promise<void>,
  ): Promise<void> {
    const session = this.#session;
    const { width, height } = this.#job.settings;
    const framesThatFit = Math.floor(MAX_PIXELS_IN_FLIGHT / width / height);
    const maxInFlight = Math.min(MAX_FRAMES_IN_FLIGHT, framesThatFit);
    const inFlight: Promise<void>[] = [];
    let earlierUploads: Promise<unknown> = Promise.resolve();
    try {
      for (const frame of frames) {
        const { bytes } = await session.callWithUpload((uploadId) => this.#draw(frame, uploadId));
        // Uploads can overtake one another, so each waits for those before it.
        const uploaded = Promise.all([bytes, earlierUploads]);
        const written = uploaded.then(async ([pixels]) => {
          await write(pixels, frame);
          session.recycle(pixels);
        });
        earlierUploads = uploaded.then(() => undefined).catch(() => undefined);
        written.catch((error: unknown) => session.fail(error));
        inFlight.push(written);
        if (inFlight.length > maxInFlight) {
          await inFlight.shift();
        }
      }
      await Promise.all(inFlight);
    } finally {
      await Promise.allSettled(inFlight);
    }
  }

  /** Takes each frame out of `framesLeft` once it is written, so that a retry skips it. */
  #writePictures(plan: Plan, framesLeft: Set<number>, onFrame: FrameListener): Promise<void> {
    const job = this.#job;
    return this.#drawPipelined([...framesLeft], async (pixels, frame) => {
      const picture = await encodePicture(pixels, job.settings);
      await plan.manifest.writeOutput(pathOf(job, frame), picture, provenanceOf(plan), job.force);
      framesLeft.delete(frame);
      onFrame(frame);
    });
  }

  /** ffmpeg encodes ProRes, and the browser encodes every other format. */
  async #writeClip(plan: Plan, step: Step, onFrame: FrameListener): Promise<void> {
    if (this.#job.settings.format === "mov") {
      return this.#writeProresClip(plan, step, onFrame);
    }
    for (const frame of step.frames) {
      await this.#draw(frame);
      onFrame(frame);
    }
    await this.#saveSegment(plan, step, (uploadId) => this.#session.call("endClip", uploadId));
  }

  #writeProresClip(plan: Plan, step: Step, onFrame: FrameListener): Promise<void> {
    const { settings } = this.#job;
    const drawFrames: FrameSource = (addFrame) =>
      this.#drawPipelined(step.frames, async (pixels, frame) => {
        await addFrame(pixels);
        onFrame(frame);
      });
    const encode = (tempPath: string): Promise<void> => writeProres(tempPath, settings, drawFrames);
    return writeSegment(plan, step, encode);
  }

  async #writeSound(plan: Plan, step: Step): Promise<void> {
    const { fps } = this.#job.settings;
    const runs = groupFrames(step.frames, (previous, frame) => frame === previous + 1);
    const spans = runs.map((run) => ({
      start: secondsAt(run[0], fps),
      seconds: secondsAt(run.length, fps),
    }));
    this.#activity = "The sound";
    this.#isEncodingSound = true;
    try {
      await this.#saveSegment(plan, step, (id) => this.#session.call("sound", spans, id));
    } finally {
      this.#isEncodingSound = false;
    }
  }

  /** Saves what the page uploads for `call` as the step's segment. */
  async #saveSegment(
    plan: Plan,
    step: Step,
    call: (uploadId: string) => Promise<void>,
  ): Promise<void> {
    const { bytes } = await this.#session.callWithUpload(call);
    await writeSegment(plan, step, await bytes);
  }
}
