import { Argument, Option, type Command } from "commander";
import { formatColumns } from "../inspect/format.js";
import type { RenderOptions } from "../render/options.js";
import { ENGINES, type Engine } from "../timeline/skyboxes.js";
import { browserOption, parseNumber, sizeOption } from "./options.js";
import { forceOption } from "./output.js";
import { progressDisplay, withDisplay } from "./progress.js";

type PictureFlags = Pick<RenderOptions, "output" | "size" | "browser" | "force">;

interface SkyFlags {
  sky?: string;
  engine?: Engine;
}

const DEBUG_SCENE = `import { SkyboxLoader } from "sky-director/skybox";
export default ({ Sky }) => void new SkyboxLoader(Sky).loadDebug();
`;

const sourcesArgument = (): Argument =>
  new Argument(
    "<sources...>",
    "a face, a panorama, a script, a map, a folder or PK3s, which are mounted together",
  );
const engineOption = (): Option =>
  new Option("--engine <engine>", "follow one engine's habits").choices(ENGINES);
const skyOption = (): Option =>
  new Option("--sky <name>", "one sky, by the name of its shader, its box or its map");

function addPictureOptions(command: Command, output: string): Command {
  return command
    .option("-o, --output <file>", ".png, .jpg or .exr", output)
    .addOption(sizeOption("2048x1024"))
    .addOption(forceOption())
    .addOption(browserOption());
}

async function drawPanorama(
  files: Record<string, string>,
  timelineFields: object,
  seconds: number,
  flags: PictureFlags,
): Promise<void> {
  const { renderPanorama } = await import("../inspect/skybox-panorama.js");
  await withDisplay(progressDisplay(), (onEvent) =>
    renderPanorama(files, timelineFields, { ...flags, at: seconds, onEvent }),
  );
}

async function info(
  sources: string[],
  { sky, engine, json }: SkyFlags & { json?: boolean },
): Promise<void> {
  const { listSkies, listingText } = await import("../inspect/skybox-info.js");
  const listing = await listSkies(sources, sky, engine);
  console.log(json ? JSON.stringify(listing, null, 2) : listingText(listing));
  if (listing.maps.some(({ error }) => error)) {
    process.exitCode = 1;
  }
}

async function preview(
  sources: string[],
  { sky, engine, at, ...flags }: PictureFlags & SkyFlags & { at: number },
): Promise<void> {
  if (at < 0) {
    throw new Error(`--at is a second from 0 on, not ${at}.`);
  }
  const [{ SkyLibrary }, { absoluteLocation }] = await Promise.all([
    import("../skybox/library.js"),
    import("../timeline/files.js"),
  ]);
  const library = await SkyLibrary.open(sources, engine);
  const { info: found } = await library.findDrawable(sky);
  if (found.missing.length > 0) {
    console.error(`"${found.name}" is drawn without ${found.missing.join(", ")}.`);
  }
  const skyboxes = { preview: { source: sources.map(absoluteLocation), sky, engine } };
  await drawPanorama({}, { skyboxes }, at, flags);
}

async function debug(flags: PictureFlags): Promise<void> {
  const { axisName, FACES, QUAKE_FACES, threeFromQuake } = await import("../skybox/faces.js");
  const header = ["face", "Quake: faces", "right", "up", "three.js: faces", "right", "up"];
  const rows = QUAKE_FACES.map((face) => {
    const { normal, right, up } = FACES[face];
    const quakeAxes = [normal, right, up];
    const threeAxes = quakeAxes.map(threeFromQuake);
    return [`_${face}`, ...quakeAxes.map(axisName), ...threeAxes.map(axisName)];
  });
  console.log(formatColumns([header, ...rows]));
  await drawPanorama({ "debug.js": DEBUG_SCENE }, { scene: "debug.js" }, 0, flags);
}

export function addSkybox(program: Command): void {
  const skybox = program
    .command("skybox")
    .description("list, preview and debug Quake 3 and Warfork skies");
  skybox
    .command("info")
    .description("list the skies and maps in files or a folder, with what each lacks")
    .addArgument(sourcesArgument())
    .addOption(skyOption())
    .addOption(engineOption())
    .option("--json", "print JSON")
    .action(info);
  const previewCommand = skybox
    .command("preview")
    .description("render one sky to a panorama")
    .addArgument(sourcesArgument())
    .addOption(skyOption())
    .addOption(engineOption())
    .option("--at <seconds>", "how far the cloud layers have scrolled", parseNumber, 0);
  addPictureOptions(previewCommand, "skybox.png").action(preview);
  const debugCommand = skybox
    .command("debug")
    .description("print each face's axes, and render a labelled box to a panorama");
  addPictureOptions(debugCommand, "skybox-debug.png").action(debug);
}
