import { Cache, DefaultLoadingManager } from "three";
import { SCENE_PATH } from "./manifest.js";

const POLL_MS = 4;
/** V8 keeps ten, which a loader's own calls can use up before the scene's is reached. */
const STACK_FRAMES = 50;

let loadingCount = 0;

/** The loads of one project: how many are on their way, and the first that failed. */
export class Loading {
  /** That of the project whose code ran last. A load that begins is counted here. */
  static current = new Loading();

  /** No two in a page have the same. */
  readonly id = loadingCount++;
  failure: unknown;
  #pending = 0;

  get isBusy(): boolean {
    return this.#pending > 0;
  }

  /** A browser evaluates each address once, and the module may load files at its top level. */
  get sceneAddress(): string {
    return `${SCENE_PATH}?load=${this.id}`;
  }

  /** Whether a stack passes through this project's scene, and not one from an earlier save. */
  isSceneIn(stack: string | undefined): boolean {
    return stack?.includes(`${this.sceneAddress}:`) ?? false;
  }

  begin(): void {
    this.#pending++;
  }

  end(): void {
    this.#pending--;
  }

  fail(error: unknown): void {
    this.failure ??= error;
  }

  /** Resolves when nothing is on its way. */
  async idle(): Promise<void> {
    while (this.isBusy) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  }

  /** The same, but rejects if anything has failed. */
  async settled(): Promise<void> {
    await this.idle();
    if (this.failure !== undefined) {
      throw this.failure;
    }
  }
}

/** Begins a project's loads, with nothing kept from an earlier project's. */
export function startLoading(): Loading {
  Cache.clear();
  Loading.current = new Loading();
  return Loading.current;
}

/** A scene can announce work of its own to three's default manager. */
export function watchDefaultManager(): void {
  const manager = DefaultLoadingManager;
  const start = manager.itemStart.bind(manager);
  const end = manager.itemEnd.bind(manager);
  const items: { url: string; loading: Loading }[] = [];
  manager.itemStart = (url) => {
    items.push({ url, loading: Loading.current });
    Loading.current.begin();
    start(url);
  };
  manager.itemEnd = (url) => {
    const index = items.findIndex((item) => item.url === url);
    if (index >= 0) {
      items.splice(index, 1)[0].loading.end();
    }
    end(url);
  };
}

/** What the scene throws in a callback, or in a promise that nobody awaits, fails it too. */
export function watchUncaughtErrors(): void {
  Error.stackTraceLimit = STACK_FRAMES;
  function onUncaught(error: unknown): void {
    if (error instanceof Error && Loading.current.isSceneIn(error.stack)) {
      Loading.current.fail(error);
    }
  }
  addEventListener("error", ({ error }) => onUncaught(error));
  addEventListener("unhandledrejection", ({ reason }) => onUncaught(reason));
}
