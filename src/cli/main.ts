#!/usr/bin/env node
import { Command } from "commander";
import { VERSION } from "../server/installed.js";
import { messageOf } from "../timeline/errors.js";
import { addCheck } from "./check.js";
import { addExport } from "./export.js";
import { addInit } from "./init.js";
import { addPlay } from "./play.js";
import { addPlot } from "./plot.js";
import { addRender } from "./render.js";
import { addReport } from "./report.js";
import { addSheet } from "./sheet.js";
import { addSkybox } from "./skybox.js";
import { addWorker } from "./worker.js";

const program = new Command("sky-director")
  .description("A sky, light and air director for three.js films.")
  .version(VERSION)
  .showHelpAfterError("Add --help to see the options.");

// Each imports what is slow to load only when it runs.
addInit(program);
addPlay(program);
addReport(program);
addPlot(program);
addSheet(program);
addCheck(program);
addExport(program);
addRender(program);
addWorker(program);
addSkybox(program);

// A reader that closes the pipe early, as `head` does, is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) =>
  process.exit(error.code === "EPIPE" ? 0 : 1),
);

try {
  await program.parseAsync();
} catch (error) {
  console.error(process.env.SKY_DIRECTOR_DEBUG ? error : messageOf(error));
  process.exitCode ||= 1;
}
