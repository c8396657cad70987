import { constants } from "node:os";

/** Calls `stop` at the first Ctrl-C or request to end, and leaves at once at the second. */
export function onInterrupt(stop: () => void): void {
  let isStopping = false;
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(signal, () => {
      process.exitCode = 128 + constants.signals[signal];
      if (isStopping) {
        process.exit();
      }
      isStopping = true;
      stop();
    });
  }
}
