import { PageError } from "../server/session.js";
import { secondsAt } from "../time/rate.js";
import { Booth, Mishap } from "./booth.js";
import { writeWhole } from "./files.js";
import { pathOf, type Job } from "./job.js";
import { encodePicture } from "./pictures.js";
import { noteInput, piecePath, stampOf, type Plan, type Step } from "./plan.js";
import { rendererOf } from "./print.js";
import { writeProres } from "./prores.js";
import { split } from "./range.js";
import { createShutter, type Sample } from "./shutter.js";

export interface OperatorOptions {
  browser?: string;
  /** Another operator's, to get its back end without a search. */
  flags?: readonly string[];
  signal?: AbortSignal;
  /** Rejects if the page may not read a file. */
  mayRead?: (path: string) => Promise<void>;
  onNote: (message: string) => void;
}

const TRIES = 3;
/** How many pixels may be on their way to the disk while the next frame is drawn. */
const PIXELS_IN_HAND = 8 * 2 ** 20;

/** Does a job's steps in one browser, and starts another when that fails. */
export class Operator {
  readonly #job: Job;
  readonly #options: OperatorOptions;
  readonly #shutter: (t: number) => Sample[];
  readonly #abort = (): void => void this.#booth.fail(this.#options.signal!.reason);
  #booth!: Booth;
  #plan: Plan | undefined;
  #isSetUp = false;
  /** What is in hand, as a message begins. */
  #doing = "";

  private constructor(job: Job, options: OperatorOptions) {
    this.#job = job;
    this.#options = options;
    this.#shutter = createShutter(job.project.timeline, job.settings);
  }

  /** Starts the browser. The film is not loaded until the first step. */
  static async start(job: Job, options: OperatorOptions): Promise<Operator> {
    const operator = new Operator(job, options);
    await operator.#launch(options.flags);
    options.signal?.addEventListener("abort", operator.#abort);
    return operator;
  }

  get booth(): Pick<Booth, "backend" | "flags"> {
    return this.#booth;
  }

  /** Loads the film, to find its faults before anything is changed. */
  setUp(plan: Plan): Promise<void> {
    return this.#persist(plan, async () => undefined);
  }

  /** `onFrame` may be called twice for one frame, after a retry. */
  perform(plan: Plan, step: Step, onFrame: (frame: number) => void): Promise<void> {
    const left = new Set(step.frames);
    return this.#persist(plan, () => {
      if (step.kind === "sound") {
        return this.#sound(plan, step);
      }
      if (step.kind === "clip") {
        return this.#clip(plan, step, onFrame);
      }
      return this.#eachFrame([...left], async (pixels, frame) => {
        await plan.ledger.publish(
          pathOf(this.#job, frame),
          await encodePicture(pixels, this.#job.settings),
          stampOf(plan),
          this.#job.force,
        );
        left.delete(frame);
        onFrame(frame);
      });
    });
  }

  async close(): Promise<void> {
    this.#options.signal?.removeEventListener("abort", this.#abort);
    await this.#booth.close();
  }

  async #launch(flags: readonly string[] | undefined): Promise<void> {
    const { browser, mayRead, onNote } = this.#options;
    const onFile = async (path: string): Promise<void> => {
      await mayRead?.(path);
      await noteInput(this.#plan!, path);
    };
    this.#booth = await Booth.open(this.#job, { browser, flags, onFile, onWarning: onNote });
    this.#isSetUp = false;
  }

  async #load(plan: Plan): Promise<void> {
    this.#doing = "Loading the film";
    const renderer = await rendererOf(this.#booth.backend);
    if (renderer !== plan.print.renderer) {
      throw new Mishap(`the browser came up on ${renderer}, and not on ${plan.print.renderer}`);
    }
    const note = await this.#booth.call("open", this.#job.settings);
    if (note) {
      this.#options.onNote(note);
    }
    this.#isSetUp = true;
  }

  async #persist(plan: Plan, work: () => Promise<void>): Promise<void> {
    const { signal, onNote } = this.#options;
    const failures = new Map<string, number>();
    this.#plan = plan;
    for (;;) {
      try {
        signal?.throwIfAborted();
        if (!this.#isSetUp) {
          await this.#load(plan);
        }
        return await work();
      } catch (error) {
        signal?.throwIfAborted();
        if (error instanceof PageError) {
          throw new Error(`${this.#doing} failed: ${error.message}`);
        }
        if (!(error instanceof Mishap)) {
          throw error;
        }
        failures.set(this.#doing, (failures.get(this.#doing) ?? 0) + 1);
        if (failures.get(this.#doing) === TRIES) {
          throw new Error(
            `${this.#doing} failed ${TRIES} times: ${error.message}. What is done is kept.`,
          );
        }
        onNote(`${this.#doing} failed: ${error.message}. Trying again in a new browser.`);
        await this.#booth.close();
        await this.#launch(this.#booth.flags);
      }
    }
  }

  #draw(frame: number, ticket?: string): Promise<void> {
    const t = this.#job.at ?? secondsAt(frame, this.#job.settings.fps);
    this.#doing = `Frame ${frame}`;
    return this.#booth.call("draw", t, this.#shutter(t), ticket);
  }

  /**
   * Draws each frame while `keep` is at work on those before it. `keep` is called in the frames'
   * order.
   */
  async #eachFrame(
    frames: readonly number[],
    keep: (pixels: Buffer, frame: number) => Promise<void>,
  ): Promise<void> {
    const booth = this.#booth;
    const most = Math.min(
      4,
      Math.floor(PIXELS_IN_HAND / this.#job.settings.width / this.#job.settings.height),
    );
    const inHand: Promise<void>[] = [];
    let arrived: Promise<unknown> = Promise.resolve();
    try {
      for (const frame of frames) {
        const { bytes } = await booth.order((ticket) => this.#draw(frame, ticket));
        const inTurn = Promise.all([bytes, arrived]);
        const kept = inTurn.then(([pixels]) =>
          keep(pixels, frame).then(() => booth.recycle(pixels)),
        );
        arrived = inTurn.then(
          () => undefined,
          () => undefined,
        );
        kept.catch((error: unknown) => booth.fail(error));
        if (inHand.push(kept) > most) {
          await inHand.shift();
        }
      }
      await Promise.all(inHand);
    } finally {
      await Promise.allSettled(inHand);
    }
  }

  async #clip(plan: Plan, step: Step, onFrame: (frame: number) => void): Promise<void> {
    const { settings, state } = this.#job;
    if (settings.format === "mov") {
      const feed = (add: (pixels: Buffer) => Promise<void>): Promise<void> =>
        this.#eachFrame(step.frames, (pixels, frame) => add(pixels).then(() => onFrame(frame)));
      return writeWhole(piecePath(plan, step), state, (draft) =>
        writeProres(draft, settings, feed),
      );
    }
    for (const frame of step.frames) {
      await this.#draw(frame);
      onFrame(frame);
    }
    await this.#keepPiece(plan, step, (ticket) => this.#booth.call("endClip", ticket));
  }

  #sound(plan: Plan, step: Step): Promise<void> {
    const { fps } = this.#job.settings;
    const runs = split(step.frames, (before, frame) => frame === before + 1);
    const spans = runs.map((run) => ({
      start: secondsAt(run[0], fps),
      seconds: secondsAt(run.length, fps),
    }));
    this.#doing = "The sound";
    return this.#keepPiece(plan, step, (ticket) => this.#booth.call("sound", spans, ticket));
  }

  async #keepPiece(plan: Plan, step: Step, call: (ticket: string) => Promise<void>): Promise<void> {
    const { bytes } = await this.#booth.order(call);
    await writeWhole(piecePath(plan, step), this.#job.state, await bytes);
  }
}
