// Pictures, videos and sounds that a scene loads into elements of its own, with no loader.
import { isDamagedImage } from "./damage.js";
import { DAMAGED, fileName, LoadError, reasonFor } from "./load-error.js";
import { isInLoader } from "./loaders.js";
import { Loading } from "./loading.js";

type FileElement = HTMLImageElement | HTMLMediaElement;

/** Replaces the setter of `src`. `set` is the one that it replaces. */
export function interceptSrc(
  intercept: (element: FileElement, written: string, set: (url: string) => void) => void,
): void {
  for (const { prototype } of [HTMLImageElement, HTMLMediaElement]) {
    const src = Object.getOwnPropertyDescriptor(prototype, "src")!;
    Object.defineProperty(prototype, "src", {
      ...src,
      set(this: FileElement, written: unknown) {
        intercept(this, String(written), (url) => src.set!.call(this, url));
      },
    });
  }
}

/** Resolves with the type of whichever event comes first. */
function firstEvent(element: FileElement, types: string[]): Promise<string> {
  return new Promise((resolve) => {
    for (const type of types) {
      element.addEventListener(type, () => resolve(type), { once: true });
    }
  });
}

/** Why the element's file did not load, or nothing if it did. */
async function faultOf(element: FileElement, url: string): Promise<string | undefined> {
  const { src } = element;
  // A video or a sound suspends when it has as much as it was told to preload.
  const outcome = await firstEvent(element, ["load", "loadedmetadata", "suspend", "error"]);
  if (element.src !== src) {
    return undefined;
  }
  if (outcome === "error") {
    return reasonFor(url, undefined);
  }
  const isDamaged = element instanceof HTMLImageElement && (await isDamagedImage(element));
  return isDamaged ? DAMAGED : undefined;
}

async function follow(element: FileElement, url: string, stack: string | undefined): Promise<void> {
  const loading = Loading.current;
  loading.begin();
  const fault = await faultOf(element, url);
  if (fault) {
    loading.fail(new LoadError(fileName(url), fault, stack));
  }
  loading.end();
}

/** Counts each of these loads in `Loading.current`. */
export function watchElements(): void {
  interceptSrc((element, written, set) => {
    set(written);
    const { stack } = new Error();
    // A lazy picture may never be asked for.
    const isLazy = element.getAttribute("loading") === "lazy";
    const isFile = written !== "" && !/^(blob|data):/.test(written);
    if (isFile && !isLazy && !isInLoader() && Loading.current.isSceneIn(stack)) {
      void follow(element, written, stack);
    }
  });
}
