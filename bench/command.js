import { execFileSync } from "node:child_process";

/** Runs the built command line in the folder `cwd`, from a new process to its exit. */
export const runCommand = (root, cwd, args) =>
  execFileSync(process.execPath, [`${root}dist/cli.js`, ...args], { cwd, stdio: "pipe" });
