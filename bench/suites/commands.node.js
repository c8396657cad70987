// Each command, from a new process to its exit. The player has a suite of its own.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { runCommand } from "../command.js";
import { timeEach } from "../measure.js";
import { inScratchFolder } from "../scratch.js";
import { longFilm, shortFilm } from "../timelines.js";

const ONE_FRAME = ["small.json", "--at", "1", "--size", "320x180"];

/** Each gives the arguments of run `i`, since some commands will not write over their output. */
const commandsWithoutBrowser = (film) => ({
  "--version": () => ["--version"],
  init: (i) => ["init", `new-${i}`],
  "report, five lines": () => ["report", "small.json", "--at", "1"],
  "report, the film": () => ["report", film, "--at", "58"],
  "report, two hours and 100,000 keys": () => ["report", "long.json", "--at", "5000"],
  "plot, the film": () => ["plot", film],
  "export, the film": () => ["export", film],
  "check --no-frames, the film": () => ["check", film, "--no-frames"],
  "worker --help": () => ["worker", "--help"],
});

const COMMANDS_WITH_BROWSER = {
  "render, one frame": (i) => ["render", ...ONE_FRAME, "-o", `still-${i}.png`],
  "sheet, one frame": () => ["sheet", ...ONE_FRAME],
  "check, one frame": () => ["check", ...ONE_FRAME],
  "skybox debug": (i) => ["skybox", "debug", "-o", `debug-${i}.png`],
};

export default async function commandsSuite({ root, quick, report }) {
  const time = (work, options) => timeEach(work, quick ? { runs: 1, warmUps: 0 } : options);
  const startNode = () => execFileSync(process.execPath, ["-e", ""]);
  report({ work: "node alone", ours: time(startNode, { runs: 9, warmUps: 1 }) });

  await inScratchFolder((folder) => {
    writeFileSync(join(folder, "small.json"), JSON.stringify(shortFilm()));
    writeFileSync(join(folder, "long.json"), JSON.stringify(longFilm()));
    function timeAll(commands, options) {
      for (const [work, argumentsOf] of Object.entries(commands)) {
        report({ work, ours: time((i) => runCommand(root, folder, argumentsOf(i)), options) });
      }
    }
    timeAll(commandsWithoutBrowser(`${root}timeline.json`), {
      runs: 9,
      warmUps: 1,
      budgetMs: 1200,
    });
    timeAll(COMMANDS_WITH_BROWSER, { runs: 3, warmUps: 0 });
  });
}
