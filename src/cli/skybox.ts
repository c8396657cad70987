import { Argument, Option, type Command } from "commander";
import { formatColumns } from "../inspect/format.js";
import type { RenderOptions } from "../render/options.js";
import { ENGINES, type Engine } from "../timeline/skyboxes.js";
import { messageOf } from "../timeline/errors.js";
import { aNumber, browserOption, sizeOption } from "./options.js";
import { showProgress } from "./progress.js";

type PictureFlags = Pick<RenderOptions, "output" | "size" | "browser" | "force">;

const sourcesArgument = (): Argument =>
  new Argument(
    "<sources...>",
    "a face, a panorama, a script, a map, a folder or PK3s, which are mounted together",
  );
const engineOption = (): Option =>
  new Option("--engine <engine>", "follow one engine's habits").choices(ENGINES);
const skyOption = (): Option =>
  new Option("--sky <name>", "one sky, by the name of its shader, its box or its map");

function withPicture(command: Command, output: string): Command {
  return command
    .option("-o, --output <file>", ".png, .jpg or .exr", output)
    .addOption(sizeOption("2048x1024"))
    .option("--force", "replace a file that a render did not write")
    .addOption(browserOption());
}

async function draw(
  files: Record<string, string>,
  written: object,
  seconds: number,
  flags: PictureFlags,
): Promise<void> {
  const { renderPanorama } = await import("../inspect/skybox-panorama.js");
  const display = showProgress();
  await renderPanorama(files, written, { ...flags, at: seconds, onEvent: display.show }).catch(
    (error: unknown) => {
      display.fail(messageOf(error));
      throw error;
    },
  );
}

async function info(
  sources: string[],
  { sky, engine, json }: { sky?: string; engine?: Engine; json?: boolean },
): Promise<void> {
  const { surveySkies, surveyText } = await import("../inspect/skybox-survey.js");
  const survey = await surveySkies(sources, sky, engine);
  console.log(json ? JSON.stringify(survey, null, 2) : surveyText(survey));
  if (survey.maps.some(({ error }) => error)) {
    process.exitCode = 1;
  }
}

async function preview(
  sources: string[],
  { sky, engine, at, ...flags }: PictureFlags & { sky?: string; engine?: Engine; at: number },
): Promise<void> {
  if (at < 0) {
    throw new Error(`--at is a second from 0 on, not ${at}.`);
  }
  const [{ SkyLibrary }, { absoluteLocation }] = await Promise.all([
    import("../skybox/library.js"),
    import("../timeline/files.js"),
  ]);
  const { info: found } = await (await SkyLibrary.open(sources, engine)).findDrawable(sky);
  if (found.missing.length > 0) {
    console.error(`"${found.name}" is drawn without ${found.missing.join(", ")}.`);
  }
  await draw(
    {},
    { skyboxes: { preview: { source: sources.map(absoluteLocation), sky, engine } } },
    at,
    flags,
  );
}

async function debug(flags: PictureFlags): Promise<void> {
  const { axisName, FACES, QUAKE_FACES, threeFromQuake } = await import("../skybox/faces.js");
  const axes = QUAKE_FACES.map((face) => [FACES[face].normal, FACES[face].right, FACES[face].up]);
  const rows = QUAKE_FACES.map((face, i) => [
    `_${face}`,
    ...axes[i].map(axisName),
    ...axes[i].map(threeFromQuake).map(axisName),
  ]);
  console.log(
    formatColumns([
      ["face", "Quake: faces", "right", "up", "three.js: faces", "right", "up"],
      ...rows,
    ]),
  );
  const scene = `import { SkyboxLoader } from "sky-director/skybox";\nexport default ({ Sky }) => void new SkyboxLoader(Sky).loadDebug();\n`;
  await draw({ "debug.js": scene }, { scene: "debug.js" }, 0, flags);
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
    .addOption(engineOption());
  withPicture(
    previewCommand.option("--at <seconds>", "how far the cloud layers have scrolled", aNumber, 0),
    "skybox.png",
  ).action(preview);
  withPicture(
    skybox
      .command("debug")
      .description("print each face's axes, and render a labelled box to a panorama"),
    "skybox-debug.png",
  ).action(debug);
}
