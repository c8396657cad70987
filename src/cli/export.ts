import type { Command } from "commander";
import { createSkyModel } from "../model/sky-model.js";
import type { Size } from "../render/size.js";
import { parseRate, type Rate } from "../time/rate.js";
import { loadTimeline } from "../timeline/load.js";
import { chooseTimeline, optionParser, sizeOption, timelineArgument } from "./options.js";
import { forceOption, formatOf, writeOutput, type OutputFlags } from "./output.js";
import { fromOption, toOption, windowOf, type WindowFlags } from "./times.js";

interface Flags extends WindowFlags, OutputFlags {
  fps?: Rate;
  size: Size;
}

async function exportFilm(timelinePath: string | undefined, flags: Flags): Promise<void> {
  const binary = formatOf(flags.output, ["glb", "gltf"]) === "glb";
  const [timeline, { exportGltf }] = await Promise.all([
    loadTimeline(chooseTimeline(timelinePath)),
    import("../inspect/gltf.js"),
  ]);
  const options = {
    binary,
    fps: flags.fps ?? timeline.fps,
    window: windowOf(timeline, flags),
    aspect: flags.size.width / flags.size.height,
  };
  await writeOutput("export", timeline.location!, flags, () =>
    exportGltf(createSkyModel(timeline), options),
  );
}

export function addExport(program: Command): void {
  program
    .command("export")
    .description("write the camera and the key light as animated glTF")
    .addArgument(timelineArgument())
    .option("-o, --output <file>", "a .glb or a .gltf", "out/camera.glb")
    .addOption(forceOption())
    .option(
      "--fps <rate>",
      "keys a second (default: the timeline's frame rate)",
      optionParser(parseRate),
    )
    .addOption(fromOption())
    .addOption(toOption())
    .addOption(sizeOption("1920x1080"))
    .action(exportFilm);
}
