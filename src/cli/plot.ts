import type { Command } from "commander";
import { plotSvg } from "../inspect/plot.js";
import { notableSeries, pickSeries, seriesOf } from "../inspect/series.js";
import { createSkyModel } from "../model/sky-model.js";
import { loadTimeline } from "../timeline/load.js";
import { chooseTimeline, parseList, timelineArgument, wholeNumberParser } from "./options.js";
import { forceOption, formatOf, writeOutput, type OutputFlags } from "./output.js";
import { fromOption, toOption, windowOf, type WindowFlags } from "./times.js";

interface Flags extends WindowFlags, OutputFlags {
  channel?: string[];
  width: number;
}

const DEFAULT_LANES = 14;
const MOST_LANES = 150;
const MIN_WIDTH_PX = 320;
const MAX_WIDTH_PX = 8192;
const DEFAULT_WIDTH_PX = 1200;

async function rasterize(svg: string): Promise<Buffer> {
  const { default: sharp } = await import("sharp");
  return sharp(Buffer.from(svg), { unlimited: true }).png().toBuffer();
}

async function plot(timelinePath: string | undefined, flags: Flags): Promise<void> {
  const format = formatOf(flags.output, ["svg", "png"]);
  const timeline = await loadTimeline(chooseTimeline(timelinePath));
  const all = seriesOf(createSkyModel(timeline));
  const series = flags.channel ? pickSeries(all, flags.channel) : notableSeries(all);
  if (!flags.channel && series.length > DEFAULT_LANES) {
    const leftOut = series.splice(DEFAULT_LANES);
    console.error(
      `${leftOut.length} more channels are keyed. ` +
        '"report --channels" lists them, and --channel plots them.',
    );
  }
  if (series.length > MOST_LANES) {
    throw new Error(`That is ${series.length} channels, and a plot holds at most ${MOST_LANES}.`);
  }
  const svg = plotSvg(timeline, series, windowOf(timeline, flags), flags.width);
  await writeOutput("plot", timeline.location!, flags, () =>
    format === "svg" ? svg : rasterize(svg),
  );
}

export function addPlot(program: Command): void {
  program
    .command("plot")
    .description("draw channels over time")
    .addArgument(timelineArgument())
    .option("-o, --output <file>", "an .svg or a .png", "out/plot.svg")
    .addOption(forceOption())
    .option(
      "-c, --channel <names>",
      "channels or groups, such as key.elevation,air " +
        "(default: the light, the air and what is keyed)",
      parseList,
    )
    .addOption(fromOption())
    .addOption(toOption())
    .option(
      "--width <pixels>",
      "the picture's width",
      wholeNumberParser(MIN_WIDTH_PX, MAX_WIDTH_PX),
      DEFAULT_WIDTH_PX,
    )
    .action(plot);
}
