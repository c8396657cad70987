// Follows each call of three's loaders to its end. Their managers would not do: a manager hears
// nothing of a file that fails to parse, nor of the time that a decoder takes.
import { FileLoader, ImageLoader, Loader } from "three";
import { isDamagedFile, isDamagedImage } from "./damage.js";
import { DAMAGED, fileName, LoadError, reasonFor } from "./load-error.js";
import { Loading } from "./loading.js";
import { onConstruction } from "./on-construction.js";

type OnLoad = (...results: unknown[]) => void;
type OnError = (error: unknown) => void;
/** A cube's loader takes six addresses. */
type Load = (
  url: string | string[],
  onLoad?: OnLoad,
  onProgress?: unknown,
  onError?: OnError,
) => unknown;

/** The files that can hold pictures, which are then loaded from addresses with no name. */
const CONTAINER = /\.(glb|gltf|fbx|usdz|3mf|kmz|dae)$/i;

/** The calls that have not ended. */
const openCalls = new Set<LoadCall>();
/**
 * True while a loader calls another, or while `loadAsync` calls its own. A failure then goes to
 * that caller, and so a scene can catch it.
 */
let hasCaller = false;

export const isInLoader = (): boolean => hasCaller;

function asCaller<Result>(call: () => Result): Result {
  const before = hasCaller;
  hasCaller = true;
  try {
    return call();
  } finally {
    hasCaller = before;
  }
}

/** One call of a loader's `load`. */
class LoadCall {
  readonly #loading = Loading.current;
  readonly #hasCaller = hasCaller;
  readonly #stack = new Error().stack;
  readonly #loader: Loader;
  readonly #url: string;
  readonly #onLoad: OnLoad | undefined;
  readonly #onError: OnError | undefined;

  constructor(loader: Loader, url: string, onLoad?: OnLoad, onError?: OnError) {
    this.#loader = loader;
    this.#url = url;
    this.#onLoad = onLoad;
    this.#onError = onError;
    this.#loading.begin();
    openCalls.add(this);
  }

  readonly onLoad: OnLoad = (...results) => {
    const [data] = results;
    if (this.#loader instanceof ImageLoader) {
      void this.#holdingManager(async () => {
        this.#deliver(results, await isDamagedImage(data as HTMLImageElement));
      });
    } else {
      this.#deliver(results, this.#loader instanceof FileLoader && isDamagedFile(this.#url, data));
    }
  };

  readonly onError: OnError = (error) => {
    if (error instanceof DOMException && error.name === "AbortError") {
      this.end();
      this.#onError?.(error);
    } else if (error instanceof LoadError) {
      // A decoder is asked for by no line of the scene's.
      error.stack += `\n${this.#stack}`;
      this.#fail(error);
    } else {
      void this.#holdingManager(async () => {
        this.#fail(
          this.#errorFor(await reasonFor(this.#loader.manager.resolveURL(this.#url), error)),
        );
      });
    }
  };

  end(): void {
    if (openCalls.delete(this)) {
      // A task later, so that what awaited this has begun its next load, or failed uncaught.
      setTimeout(() => this.#loading.end());
    }
  }

  /** The manager's `onLoad` must still come after the callbacks of its loads. */
  async #holdingManager(work: () => Promise<void>): Promise<void> {
    const { manager } = this.#loader;
    manager.itemStart(this.#url);
    await work().finally(() => manager.itemEnd(this.#url));
  }

  #deliver(results: unknown[], isDamaged: boolean): void {
    if (isDamaged) {
      this.#fail(this.#errorFor(DAMAGED));
      return;
    }
    try {
      this.#onLoad?.(...results);
      this.end();
    } catch (error) {
      // This is the scene's own callback, or else another loader's parser.
      this.#fail(error);
    }
  }

  #fail(error: unknown): void {
    if (!this.#hasCaller || !this.#onError) {
      this.#loading.fail(error);
    }
    this.end();
    this.#onError?.(error);
  }

  #errorFor(reason: string): LoadError {
    const containers = [...openCalls].filter((call) => CONTAINER.test(call.#url));
    const names = new Set(containers.map((call) => fileName(call.#url)));
    const isEmbedded = /^(blob|data):/.test(this.#url);
    const name = isEmbedded
      ? `A part of ${[...names].join(" or ") || "the scene"}`
      : fileName(this.#url);
    // A model's textures are asked for by no line of the scene's, but the model is.
    const containerStack = names.size === 1 ? containers[0].#stack : "";
    return new LoadError(name, reason, `${this.#stack}\n${containerStack}`);
  }
}

function follow(loader: Loader): void {
  const load = Reflect.get(loader, "load") as Load;
  // Some loaders have only `parse`, or only a `loadAsync` of their own.
  if (load === Reflect.get(Loader.prototype, "load")) {
    return;
  }
  const followed: Load = (...args) => {
    const [url, onLoad, onProgress, onError] = args;
    // Another package's loader may take options where three's take a callback.
    if (onLoad && typeof onLoad !== "function") {
      return load.apply(loader, args);
    }
    const call = new LoadCall(loader, `${loader.path ?? ""}${String(url)}`, onLoad, onError);
    try {
      const result = asCaller(() => load.call(loader, url, call.onLoad, onProgress, call.onError));
      // Another package's loader may answer with a promise, and call nothing back.
      return result instanceof Promise ? result.finally(() => call.end()) : result;
    } catch (error) {
      call.end();
      throw error;
    }
  };
  Reflect.set(loader, "load", followed);
}

/** Counts each load in `Loading.current`, and fails that with any error that nobody awaits. */
export function watchLoaders(): void {
  onConstruction(Loader, "manager", follow);
  const loadAsync = Reflect.get(Loader.prototype, "loadAsync");
  Loader.prototype.loadAsync = function (...args) {
    return asCaller(() => loadAsync.apply(this, args));
  };
}
