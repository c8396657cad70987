import { DefaultLoadingManager } from "three";

const POLL_MS = 4;

/**
 * Counts the loads of three's loaders, so that no frame is drawn while a texture that nobody
 * awaited is on its way.
 */
export function watchLoading(): { readonly isBusy: boolean; settled(): Promise<void> } {
  const manager = DefaultLoadingManager;
  const start = manager.itemStart.bind(manager);
  const end = manager.itemEnd.bind(manager);
  let pending = 0;
  manager.itemStart = (url) => {
    pending++;
    start(url);
  };
  manager.itemEnd = (url) => {
    pending--;
    end(url);
  };
  return {
    get isBusy() {
      return pending > 0;
    },
    async settled() {
      while (pending > 0) {
        await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      }
    },
  };
}
