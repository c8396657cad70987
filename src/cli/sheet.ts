import type { Command } from "commander";
import {
  chosenTimes,
  inspectionOptions,
  withInspectionPage,
  type InspectionFlags,
} from "./inspection.js";
import { chooseTimeline, timelineArgument, wholeNumberParser } from "./options.js";
import { forceOption, formatOf, writeOutput, type OutputFlags } from "./output.js";
import { showPercentDone } from "./progress.js";

interface Flags extends InspectionFlags, OutputFlags {
  columns?: number;
}

/** Of frames, without their labels. A browser's canvas ends at 16,384 pixels a side. */
const LONGEST_SIDE = 12_000;
const MOST_FRAMES = 400;
const DEFAULT_FRAME_COUNT = { wanted: 12, most: 48 };

async function sheet(timelinePath: string | undefined, flags: Flags): Promise<void> {
  const format = formatOf(flags.output, ["png", "jpg", "jpeg"]);
  const mimeType = format === "png" ? "image/png" : "image/jpeg";
  const { loadProject } = await import("../server/project.js");
  const project = await loadProject(chooseTimeline(timelinePath));
  const times = chosenTimes(project.timeline, flags, DEFAULT_FRAME_COUNT);
  const columns = Math.min(times.length, flags.columns ?? Math.ceil(Math.sqrt(times.length)));
  const rows = Math.ceil(times.length / columns);
  const longerSide = Math.max(columns * flags.size.width, rows * flags.size.height);
  if (times.length > MOST_FRAMES || longerSide > LONGEST_SIDE) {
    throw new Error(
      `${columns} by ${rows} frames of that size is over a sheet's limit of ` +
        `${MOST_FRAMES} frames and ${LONGEST_SIDE} pixels a side. ` +
        "Ask for fewer, or a smaller --size.",
    );
  }
  const draw = (): Promise<Buffer> =>
    withInspectionPage(project, flags, async (session) => {
      await session.call("open", { ...flags.size, quality: flags.quality });
      await session.call("beginSheet", columns, rows);
      for (const [i, t] of times.entries()) {
        showPercentDone(i, times.length);
        await session.call("addToSheet", t);
      }
      return Buffer.from(await session.call("encodeSheet", mimeType), "base64");
    });
  await writeOutput("sheet", project.path, flags, draw);
}

export function addSheet(program: Command): void {
  const command = program
    .command("sheet")
    .description("draw a labelled contact sheet")
    .addArgument(timelineArgument())
    .option("-o, --output <file>", "a .png or a .jpg", "out/sheet.png")
    .addOption(forceOption());
  for (const option of inspectionOptions("480x270")) {
    command.addOption(option);
  }
  command
    .option(
      "--columns <n>",
      "frames in a row (default: about as many as there are rows)",
      wholeNumberParser(1, MOST_FRAMES),
    )
    .action(sheet);
}
