import type { Command } from "commander";
import type { WorkerOptions } from "../render/farm/worker.js";
import { onInterrupt } from "./interrupt.js";
import { browserOption } from "./options.js";

export function addWorker(program: Command): void {
  program
    .command("worker")
    .description("draw for any render --redis, until stopped")
    .requiredOption("--redis <url>", "such as redis://127.0.0.1:6379")
    .option(
      "--root <folder>",
      "the only folder that it reads and writes (default: the working folder)",
    )
    .addOption(browserOption())
    .action(async (options: WorkerOptions) => {
      const { startWorker } = await import("../render/farm/worker.js");
      const worker = await startWorker({ ...options, onLog: console.error });
      await new Promise<void>(onInterrupt);
      await worker.close();
      // A signal is how a worker is meant to end, so it is no failure.
      process.exitCode = 0;
    });
}
