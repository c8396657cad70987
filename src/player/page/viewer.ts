import { Display } from "../../backend/webgl/display.js";
import type { Size } from "../../render/size.js";
import { allShown } from "../../rig/part.js";
import type { Quality } from "../../rig/quality.js";
import { describeError } from "../../server/page/manifest.js";
import { loadInPage, type LoadedProject } from "../../server/page/loaded-project.js";
import { Loading } from "../../server/page/loading.js";
import { messageOf } from "../../timeline/errors.js";
import { div } from "./dom.js";
import { FreeCamera } from "./free-camera.js";
import { Resolution } from "./resolution.js";

/** How long the picture must stand still before it is drawn sharp. */
const REST_MS = 200;
/**
 * How long a scene may go on loading something once a newer save is waiting. It may never finish.
 */
const PATIENCE_MS = 1500;
const WIDEST = 3840;
const NARROWEST = 200;
const SAVED_LONG_SIDE = 1920;

export interface DrawnFrame extends Size {
  t: number;
  /** From the first call until the GPU had finished. */
  ms: number;
  isSharp: boolean;
}

export interface ViewerEvents {
  /** A project has taken over. */
  onLoad(project: LoadedProject): void;
  onDrawn(frame: DrawnFrame): void;
  /** What is wrong, or nothing once all is well again. */
  onFault(text: string | undefined): void;
}

/**
 * The picture. It has at most one frame in hand, so it always goes on to the latest second and
 * never to a backlog.
 */
export class Viewer {
  readonly element: HTMLElement;
  readonly freeCamera: FreeCamera;
  readonly shown = allShown();
  project: LoadedProject | undefined;
  quality: Quality = "standard";
  readonly #display = new Display();
  readonly #resolution = new Resolution();
  readonly #events: ViewerEvents;
  readonly #faults: { load?: string; draw?: string } = {};
  /** A scene's callback can fail while the picture is at rest. */
  #knownFailure: unknown;
  #aspect = 16 / 9;
  #t = 0;
  #drawn: DrawnFrame | undefined;
  #isStale = true;
  #changedAtMs = 0;
  /** Whatever is using the renderer. Jobs take turns. */
  #job: Promise<unknown> | undefined;
  #loadIsWaiting = false;
  /** Ends the present wait for the scene, if there is one. */
  #giveUp: (() => void) | undefined;

  constructor(events: ViewerEvents) {
    this.#events = events;
    this.element = div("picture", this.#display.canvas);
    this.freeCamera = new FreeCamera(this.element, () => this.invalidate());
    this.#display.onContextRestored(() => this.invalidate());
    new ResizeObserver(() => this.invalidate()).observe(this.element);
  }

  set aspect(aspect: number) {
    this.#aspect = aspect;
    this.invalidate();
  }

  /** Says that the picture is out of date, though the second is the same. */
  invalidate(): void {
    this.#isStale = true;
    this.#changedAtMs = performance.now();
  }

  /** Call once a display frame. */
  show(t: number, isPlaying: boolean): void {
    if (t !== this.#t) {
      this.invalidate();
    }
    this.#t = t;
    const { project } = this;
    if (!project || this.#job) {
      return;
    }
    if (project.loading.failure !== this.#knownFailure) {
      this.#knownFailure = project.loading.failure;
      this.invalidate();
    }
    const isAtRest = !isPlaying && performance.now() - this.#changedAtMs > REST_MS;
    if (this.#isStale || (isAtRest && !this.#drawn?.isSharp && !this.#faults.draw)) {
      void this.#enqueue(() => this.#refresh(project, isAtRest ? 1 : this.#resolution.scale));
    }
  }

  /** Sets the project up afresh. The old project stays until the new one has drawn a frame. */
  load(): void {
    if (this.#loadIsWaiting) {
      return;
    }
    this.#loadIsWaiting = true;
    const timer = setInterval(() => this.#giveUp?.(), PATIENCE_MS);
    void this.#enqueue(() => {
      clearInterval(timer);
      return this.#replace();
    });
  }

  /** Second `t` as a PNG, at full size. */
  capture(t: number): Promise<Blob | null> {
    const width = Math.round(SAVED_LONG_SIDE * Math.min(1, this.#aspect));
    return this.#enqueue(async () => {
      if (!this.project) {
        return null;
      }
      this.invalidate();
      await this.#submit(this.project, t, {
        width,
        height: Math.round(width / this.#aspect),
      });
      return new Promise((resolve) => this.#display.canvas.toBlob(resolve));
    });
  }

  #enqueue<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#job ? this.#job.then(work) : work();
    const job: Promise<unknown> = result
      .catch(() => {})
      .then(() => {
        if (this.#job === job) {
          this.#job = undefined;
        }
      });
    this.#job = job;
    return result;
  }

  /**
   * Waits for something of the scene's, unless a newer save runs out of patience. What arrives too
   * late goes to `discard`.
   */
  #waitForScene<Result>(
    pending: Promise<Result>,
    discard?: (late: Result) => void,
  ): Promise<Result> {
    return new Promise<Result>((resolve, reject) => {
      this.#giveUp = () => {
        pending.then(discard, () => {});
        reject(new Error("The scene was still loading when it was saved again."));
      };
      pending.then(resolve, reject);
    }).finally(() => {
      this.#giveUp = undefined;
    });
  }

  #sizeAt(scale: number): Size {
    const full = Math.min(WIDEST, this.element.clientWidth * devicePixelRatio);
    const narrowest = Math.min(full, NARROWEST);
    const width = Math.max(2, Math.round(Math.max(narrowest, full * scale)));
    return { width, height: Math.max(1, Math.round(width / this.#aspect)) };
  }

  async #submit(project: LoadedProject, t: number, { width, height }: Size): Promise<void> {
    const { Sky, director, loading, resize } = project;
    Loading.current = loading;
    await this.#waitForScene(director.prepare(t).then(() => loading.idle()));
    Object.assign(Sky.shown, this.shown);
    resize(width, height);
    this.freeCamera.draw(project, t);
    // A tick may start a load of its own.
    if (loading.isBusy) {
      await this.#waitForScene(loading.idle());
      this.freeCamera.draw(project, t);
    }
  }

  /** Draws the latest second, and resolves when the GPU has finished it. */
  async #draw(project: LoadedProject, scale: number): Promise<DrawnFrame> {
    const t = this.#t;
    const size = this.#sizeAt(scale);
    const startMs = performance.now();
    const programs = this.#display.programCount;
    this.#isStale = false;
    await this.#submit(project, t, size);
    await this.#display.finished();
    const ms = performance.now() - startMs;
    // A frame that set things up or compiled a shader says nothing of the next.
    if (project === this.project && programs === this.#display.programCount) {
      this.#resolution.record(scale, ms);
    }
    this.#drawn = { ...size, t, ms, isSharp: size.width === this.#sizeAt(1).width };
    return this.#drawn;
  }

  async #refresh(project: LoadedProject, scale: number): Promise<void> {
    try {
      this.#events.onDrawn(await this.#draw(project, scale));
      await this.#setFault("draw", project.loading.failure);
    } catch (error) {
      await this.#restore();
      await this.#setFault("draw", error);
    }
  }

  async #replace(): Promise<void> {
    this.#loadIsWaiting = false;
    const restoreSettings = this.#display.saveSettings();
    let fresh: LoadedProject | undefined;
    let frame: DrawnFrame | undefined;
    try {
      fresh = await this.#loadProject();
      // With nothing to fall back on, a film that fails at this second may still be scrubbed to
      // another.
      frame = this.project && (await this.#draw(fresh, this.#resolution.scale));
    } catch (error) {
      this.#discard(fresh);
      restoreSettings();
      await this.#restore();
      await this.#setFault("load", error);
      this.invalidate();
      return;
    }
    this.#discard(this.project);
    this.project = fresh;
    this.#events.onLoad(fresh);
    if (frame) {
      this.#events.onDrawn(frame);
    }
    await this.#setFault("draw", fresh.loading.failure);
    await this.#setFault("load");
  }

  async #loadProject(): Promise<LoadedProject> {
    const display = this.#display;
    const { width, height } = this.#drawn ?? this.#sizeAt(this.#resolution.scale);
    display.reset();
    try {
      const loading = loadInPage({ width, height, quality: this.quality, display });
      return await this.#waitForScene(loading, (late) => this.#discard(late));
    } finally {
      // A scene that began as a page of its own may have moved the canvas.
      if (display.canvas.parentNode !== this.element) {
        this.element.prepend(display.canvas);
      }
    }
  }

  /** Disposes a project, and keeps that from touching the one that stays. */
  #discard(project: LoadedProject | undefined): void {
    const restoreSettings = this.#display.saveSettings();
    try {
      project?.dispose();
    } catch (error) {
      console.error(error);
    }
    restoreSettings();
  }

  /** Puts the last good picture back, after a frame that failed halfway. */
  async #restore(): Promise<void> {
    this.#display.resetTarget();
    if (this.project && this.#drawn) {
      await this.#submit(this.project, this.#drawn.t, this.#drawn).catch(() => {});
    }
  }

  async #setFault(kind: "load" | "draw", error?: unknown): Promise<void> {
    const text =
      error === undefined ? undefined : await describeError(error).catch(() => messageOf(error));
    if (text === this.#faults[kind]) {
      return;
    }
    this.#faults[kind] = text;
    this.#events.onFault(this.#faults.load ?? this.#faults.draw);
  }
}
