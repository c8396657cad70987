import type { Command } from "commander";
import {
  chosenTimes,
  inspectionOptions,
  showCount,
  withInspectionPage,
  type InspectionFlags,
} from "./inspection.js";
import { aWholeNumber, chooseTimeline, timelineArgument } from "./options.js";
import { formatOf, writeOutput } from "./output.js";

interface Flags extends InspectionFlags {
  output: string;
  columns?: number;
}

/** Of frames, without their labels. A browser's canvas ends at 16,384 pixels a side. */
const LONGEST_SIDE = 12_000;
const MOST_FRAMES = 400;

async function sheet(given: string | undefined, flags: Flags): Promise<void> {
  const type =
    formatOf(flags.output, ["png", "jpg", "jpeg"]) === "png" ? "image/png" : "image/jpeg";
  const { loadProject } = await import("../server/project.js");
  const project = await loadProject(chooseTimeline(given));
  const times = chosenTimes(project.timeline, flags, 12, 48);
  const columns = Math.min(times.length, flags.columns ?? Math.ceil(Math.sqrt(times.length)));
  const rows = Math.ceil(times.length / columns);
  if (
    times.length > MOST_FRAMES ||
    Math.max(columns * flags.size.width, rows * flags.size.height) > LONGEST_SIDE
  ) {
    throw new Error(
      `${columns} by ${rows} frames of that size is over a sheet's limit of ${MOST_FRAMES} frames and ${LONGEST_SIDE} pixels a side. Ask for fewer, or a smaller --size.`,
    );
  }
  const encoded = await withInspectionPage(project, flags, async (session) => {
    await session.call("open", { ...flags.size, quality: flags.quality });
    await session.call("beginSheet", columns, rows);
    for (const [i, t] of times.entries()) {
      showCount(i, times.length);
      await session.call("addToSheet", t);
    }
    return session.call("encodeSheet", type);
  });
  await writeOutput(flags.output, Buffer.from(encoded, "base64"));
}

export function addSheet(program: Command): void {
  const command = program
    .command("sheet")
    .description("draw a labelled contact sheet")
    .addArgument(timelineArgument())
    .option("-o, --output <file>", "a .png or a .jpg", "out/sheet.png");
  for (const option of inspectionOptions("480x270")) {
    command.addOption(option);
  }
  command
    .option(
      "--columns <n>",
      "frames in a row (default: about as many as there are rows)",
      aWholeNumber(1, MOST_FRAMES),
    )
    .action(sheet);
}
