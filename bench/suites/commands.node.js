import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { longFilm, shortFilm } from "../long-film.js";
import { timeEach } from "../measure.js";

/**
 * Each command of the built command line, from a new process to its exit. The player has a suite of
 * its own.
 */
export default function commandsSuite({ root, quick, report }) {
  const cwd = mkdtempSync(join(tmpdir(), "sky-bench-"));
  const node = (...args) => execFileSync(process.execPath, args, { cwd, stdio: "pipe" });
  const film = `${root}timeline.json`;
  const frame = ["small.json", "--at", "1", "--size", "320x180"];
  writeFileSync(join(cwd, "small.json"), JSON.stringify(shortFilm()));
  writeFileSync(join(cwd, "long.json"), JSON.stringify(longFilm()));

  const light = {
    "--version": () => ["--version"],
    init: (i) => ["init", `new-${i}`],
    "report, five lines": () => ["report", "small.json", "--at", "1"],
    "report, the film": () => ["report", film, "--at", "58"],
    "report, two hours and 100,000 keys": () => ["report", "long.json", "--at", "5000"],
    "plot, the film": () => ["plot", film],
    "export, the film": () => ["export", film],
    "check --no-frames, the film": () => ["check", film, "--no-frames"],
    "worker --help": () => ["worker", "--help"],
  };
  const withBrowser = {
    "render, one frame": (i) => ["render", ...frame, "-o", `still-${i}.png`],
    "sheet, one frame": () => ["sheet", ...frame],
    "check, one frame": () => ["check", ...frame],
    "skybox debug": (i) => ["skybox", "debug", "-o", `debug-${i}.png`],
  };
  try {
    report({
      work: "node alone",
      ours: timeEach(() => node("-e", ""), { runs: quick ? 1 : 9, warm: 1 }),
    });
    for (const [commands, options] of [
      [light, { runs: 9, warm: 1, budgetMs: 1200 }],
      [withBrowser, { runs: 3, warm: 0 }],
    ]) {
      for (const [work, argsOf] of Object.entries(commands)) {
        report({
          work,
          ours: timeEach(
            (i) => node(`${root}dist/cli.js`, ...argsOf(i)),
            quick ? { runs: 1, warm: 0 } : options,
          ),
        });
      }
    }
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
