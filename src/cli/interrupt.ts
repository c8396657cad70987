import { constants } from "node:os";

/** By the shells' convention, a process that a signal ends exits with this plus its number. */
const SIGNAL_EXIT_BASE = 128;

/** Calls `stop` at the first Ctrl-C or request to end, and leaves at once at the second. */
export function onInterrupt(stop: () => void): void {
  let isStopping = false;
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(signal, () => {
      process.exitCode = SIGNAL_EXIT_BASE + constants.signals[signal];
      if (isStopping) {
        process.exit();
      }
      isStopping = true;
      stop();
    });
  }
}
