import { Option, type Command } from "commander";
import { VIEWS, type RenderOptions } from "../render/options.js";
import { onInterrupt } from "./interrupt.js";
import {
  browserOption,
  parseNumber,
  qualityOption,
  sizeOption,
  timelineArgument,
} from "./options.js";
import { jsonLinesDisplay, progressDisplay, withDisplay } from "./progress.js";

/**
 * An option's parser that gathers its repeats. It does not split at commas, which a name may hold.
 */
const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

async function renderFilm(
  timeline: string | undefined,
  { json, ...options }: RenderOptions & { json?: boolean },
): Promise<void> {
  const display = json ? jsonLinesDisplay() : progressDisplay();
  const stop = new AbortController();
  onInterrupt(() => stop.abort(new Error("Stopped. The same command carries on from here.")));
  const { render } = await import("../render/render.js");
  await withDisplay(display, (onEvent) =>
    render({ ...options, timeline, signal: stop.signal, onEvent }),
  );
}

export function addRender(program: Command): void {
  program
    .command("render")
    .description("render the film to video or pictures; the same command carries on after a stop")
    .addArgument(timelineArgument())
    .option(
      "-o, --output <file>",
      ".mp4, .webm, .mov (ProRes), .png, .jpg or .exr; #### is the frame's number",
      "film.mp4",
    )
    .option("--force", "replace your own files, or a render of another project, size or range")
    .option("--json", "report in JSON lines, on stdout")
    .optionsGroup("Which frames (default: all):")
    .option("--at <time>", "one frame: seconds, a timecode, or a cue or act name with an offset")
    .option("--frames <list>", "such as 0-47,100-200:10; inclusive, from 0")
    .option("--from <time>", "the first time")
    .option("--to <time>", "the time at which to stop")
    .option("--act <name>", "an act; may be repeated", collect)
    .option("--shot <name>", "a shot, by name or number; may be repeated", collect)
    .optionsGroup("The picture:")
    .addOption(sizeOption())
    .option("--fps <rate>", "such as 24, 29.97 or 30000/1001 (default: the timeline's)")
    .addOption(qualityOption())
    .option(
      "--samples <n>",
      "sub-frames for motion blur and anti-aliasing (default: 1)",
      parseNumber,
    )
    .option(
      "--shutter <degrees>",
      "how long the shutter is open; 360 is the whole frame (default: 180)",
      parseNumber,
    )
    .addOption(new Option("--view <view>", "equirect is the sky alone, all round").choices(VIEWS))
    .option("--bits <n>", "8 or 16, for PNG", parseNumber)
    .option("--alpha", "transparency in place of the sky, for PNG, EXR and ProRes")
    .option("--passes <list>", "depth, mask or both, for EXR", (list: string) =>
      list.split(",").map((pass) => pass.trim()),
    )
    .option("--bitrate <Mbit/s>", "for MP4 and WebM (default: by size and rate)", parseNumber)
    .optionsGroup("Who draws:")
    .option(
      "--workers <n>",
      "browsers on this machine (default: by back end and cores)",
      parseNumber,
    )
    .option("--shard <i/n>", "draw one share of n, from 1/n to n/n")
    .option("--redis <url>", "hand the work to the workers that listen there")
    .option("--chunk <frames>", "frames in one step of work (default: 24)", parseNumber)
    .option(
      "--timeout <seconds>",
      "when a frame counts as hung (default: 300 for each sample)",
      parseNumber,
    )
    .addOption(browserOption())
    .action(renderFilm);
}
