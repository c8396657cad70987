// What a render calls from Node.
import { loadInPage, runWhenLoaded, type LoadedProject } from "../../server/page/loaded-project.js";
import type { Settings } from "../settings.js";
import type { Sample } from "../shutter.js";
import type { Clip } from "./clip.js";
import { FrameOutput } from "./frame-output.js";
import { CONTEXT_LOST } from "./protocol.js";
import type { Span } from "./sound.js";
import { upload } from "./upload.js";

let settings: Settings;
let project: LoadedProject;
let output: FrameOutput;
let createClip: () => Clip;
let clip: Clip | undefined;

/** A lost context spoils the result in silence. It also explains any error that came with it. */
async function failIfContextLost<Value>(work: Promise<Value>): Promise<Value> {
  return work.finally(() => {
    if (project.display.isContextLost) {
      throw new Error(CONTEXT_LOST);
    }
  });
}

const stageAt = (t: number): Promise<void> => runWhenLoaded(project, t, project.director.stage);

/** Loads the film. Returns a note if the output will not be what its name suggests. */
export async function open(given: Settings): Promise<string | undefined> {
  const { width, height, format } = given;
  settings = given;
  project = await loadInPage(settings);
  const { maxTextureSize } = project.Sky.rig!.context.backend;
  if (Math.max(width, height) > maxTextureSize) {
    throw new Error(`this renderer draws at most ${maxTextureSize} pixels a side.`);
  }
  output = new FrameOutput(project, settings, stageAt);
  if (format !== "mp4" && format !== "webm") {
    return undefined;
  }

  const { chooseEncoding, Clip } = await import("./clip.js");
  const encoding = await chooseEncoding(settings);
  createClip = () => new Clip(settings, encoding);
  if (encoding.codec !== "av1") {
    return undefined;
  }
  return `This browser cannot encode H.264 at ${width}x${height}, so the MP4 holds AV1.`;
}

/**
 * Draws one frame. With an upload's id it sends the pixels, and without one it adds them to the
 * clip.
 */
export async function draw(t: number, samples: Sample[], uploadId?: string): Promise<void> {
  if (uploadId) {
    upload(uploadId, await failIfContextLost(output.readRows(t, samples)));
  } else {
    clip ??= createClip();
    await clip.add(await failIfContextLost(output.readNv12(t, samples)));
  }
}

export async function endClip(uploadId: string): Promise<void> {
  upload(uploadId, new Uint8Array(await clip!.finish()));
  clip = undefined;
}

export async function sound(spans: Span[], uploadId: string): Promise<void> {
  const { encodeSound } = await import("./sound.js");
  const encoded = await encodeSound(project.manifest.audio!, spans, settings.format);
  upload(uploadId, new Uint8Array(encoded));
}
