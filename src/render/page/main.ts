import { loadInPage, type LoadedProject } from "../../server/page/loaded-project.js";
import type { Settings } from "../settings.js";
import type { Sample } from "../shutter.js";
import type { Clip } from "./clip.js";
import { deliver } from "./upload.js";
import { Darkroom } from "./darkroom.js";
import { watchLoading } from "./loading.js";
import { CONTEXT_LOST } from "./protocol.js";
import type { Span } from "./sound.js";

const loading = watchLoading();
let settings: Settings;
let project: LoadedProject;
let darkroom: Darkroom;
let newClip: () => Clip;
let clip: Clip | undefined;

/**
 * A lost context is silent: a read leaves the last frame's bytes in place. It also explains any
 * error that came with it.
 */
async function whileContextLasts<Value>(work: Promise<Value>): Promise<Value> {
  return work.finally(() => {
    if (project.renderer.getContext().isContextLost()) {
      throw new Error(CONTEXT_LOST);
    }
  });
}

async function stage(t: number): Promise<void> {
  await project.director.prepare(t);
  await loading.settled();
  project.director.stage(t);
  if (!loading.isBusy) {
    return;
  }
  await loading.settled();
  project.director.stage(t);
}

/** Loads the film. Returns a note if the output will not be what its name suggests. */
export async function open(given: Settings): Promise<string | undefined> {
  settings = given;
  project = await loadInPage(settings);
  await loading.settled();
  const { maxTextureSize } = project.renderer.capabilities;
  if (Math.max(settings.width, settings.height) > maxTextureSize) {
    throw new Error(`this renderer draws at most ${maxTextureSize} pixels a side.`);
  }
  darkroom = new Darkroom(project, settings, stage);
  if (settings.format !== "mp4" && settings.format !== "webm") {
    return undefined;
  }
  const { chooseEncoding, Clip } = await import("./clip.js");
  const encoding = await chooseEncoding(settings);
  newClip = () => new Clip(settings, encoding);
  return encoding.codec === "av1"
    ? `This browser cannot encode H.264 at ${settings.width}x${settings.height}, so the MP4 holds AV1.`
    : undefined;
}

/** Draws one frame. With a ticket it sends the pixels, and without one it adds them to the clip. */
export async function draw(t: number, samples: Sample[], ticket?: string): Promise<void> {
  if (ticket) {
    deliver(ticket, await whileContextLasts(darkroom.read(t, samples)));
  } else {
    await (clip ??= newClip()).add(await whileContextLasts(darkroom.nv12(t, samples)));
  }
}

export async function endClip(ticket: string): Promise<void> {
  deliver(ticket, new Uint8Array(await clip!.finish()));
  clip = undefined;
}

export async function sound(spans: Span[], ticket: string): Promise<void> {
  const { encodeSound } = await import("./sound.js");
  deliver(
    ticket,
    new Uint8Array(await encodeSound(project.manifest.audio!, spans, settings.format)),
  );
}
