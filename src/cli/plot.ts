import type { Command } from "commander";
import { plotSvg } from "../inspect/plot.js";
import { notableSeries, pickSeries, seriesOf } from "../inspect/series.js";
import { createSkyModel } from "../model/sky-model.js";
import { loadTimeline } from "../timeline/load.js";
import { aWholeNumber, chooseTimeline, timelineArgument } from "./options.js";
import { formatOf, writeOutput } from "./output.js";
import { aList, fromOption, toOption, windowOf, type WindowFlags } from "./times.js";

interface Flags extends WindowFlags {
  output: string;
  channel?: string[];
  width: number;
}

const USUAL_LANES = 14;
const MOST_LANES = 150;

async function plot(given: string | undefined, flags: Flags): Promise<void> {
  const format = formatOf(flags.output, ["svg", "png"]);
  const timeline = await loadTimeline(chooseTimeline(given));
  const all = seriesOf(createSkyModel(timeline));
  const series = flags.channel ? pickSeries(all, flags.channel) : notableSeries(all);
  if (!flags.channel && series.length > USUAL_LANES) {
    console.error(
      `${series.splice(USUAL_LANES).length} more channels are keyed. "report --channels" lists them, and --channel plots them.`,
    );
  }
  if (series.length > MOST_LANES) {
    throw new Error(`That is ${series.length} channels, and a plot holds at most ${MOST_LANES}.`);
  }
  const svg = plotSvg(timeline, series, windowOf(timeline, flags), flags.width);
  if (format === "svg") {
    return writeOutput(flags.output, svg);
  }
  const { default: sharp } = await import("sharp");
  await writeOutput(
    flags.output,
    await sharp(Buffer.from(svg), { unlimited: true }).png().toBuffer(),
  );
}

export function addPlot(program: Command): void {
  program
    .command("plot")
    .description("draw channels over time")
    .addArgument(timelineArgument())
    .option("-o, --output <file>", "an .svg or a .png", "out/plot.svg")
    .option(
      "-c, --channel <names>",
      "channels or groups, such as key.elevation,air (default: the light, the air and what is keyed)",
      aList,
    )
    .addOption(fromOption())
    .addOption(toOption())
    .option("--width <pixels>", "the picture's width", aWholeNumber(320, 8192), 1200)
    .action(plot);
}
