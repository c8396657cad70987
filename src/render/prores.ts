import { execFile, spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { formatRate } from "../time/rate.js";
import type { Settings } from "./settings.js";
import { formatSize } from "./size.js";

const ffmpegPath = (): string => process.env.FFMPEG_PATH || "ffmpeg";

/** Rejects unless an ffmpeg that writes ProRes is installed. */
export async function requireFfmpeg(): Promise<void> {
  const listing = promisify(execFile)(ffmpegPath(), ["-hide_banner", "-encoders"]);
  const { stdout: encoders } = await listing.catch(() => ({ stdout: "" }));
  if (!encoders.includes("prores_ks")) {
    throw new Error(
      "ProRes (.mov) needs ffmpeg, which was not found. " +
        "Install it or name it in FFMPEG_PATH, or write .mp4 or .webm, which need none.",
    );
  }
}

function ffmpegArguments(path: string, settings: Settings): string[] {
  const { alpha, fps } = settings;
  const filters = [
    "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+bicubic",
    `format=${alpha ? "yuva444p10le" : "yuv422p10le"}`,
    "setparams=color_primaries=bt709:color_trc=bt709:colorspace=bt709",
  ];
  return [
    ["-v", "error"],
    ["-f", "rawvideo", "-pixel_format", alpha ? "rgba64le" : "rgb48le"],
    ["-video_size", formatSize(settings), "-framerate", formatRate(fps), "-i", "-"],
    ["-vf", filters.join(",")],
    ["-c:v", "prores_ks", "-profile:v", alpha ? "4444" : "hq", "-vendor", "apl0"],
    ["-color_primaries", "bt709", "-color_trc", "bt709", "-colorspace", "bt709"],
    ["-f", "mov", `file:${path}`],
  ].flat();
}

/** Rejects if ffmpeg fails or logs an error. A full disk is given Node's code for it. */
async function waitForExit(child: ChildProcess, stderr: Readable): Promise<void> {
  const [[exitCode, signal], log] = await Promise.all([once(child, "close"), text(stderr)]);
  if (exitCode === 0 && log === "") {
    return;
  }
  const error: NodeJS.ErrnoException = new Error(`ffmpeg failed: ${log.trim() || signal}`);
  error.code = log.includes("No space left") ? "ENOSPC" : undefined;
  throw error;
}

/** Calls `addFrame` with each frame's 16-bit pixels, in order. */
export type FrameSource = (addFrame: (pixels: Buffer) => Promise<void>) => Promise<void>;

/** Writes ProRes 422 HQ, or 4444 with alpha. */
export async function writeProres(
  path: string,
  settings: Settings,
  drawFrames: FrameSource,
): Promise<void> {
  const child = spawn(ffmpegPath(), ffmpegArguments(path, settings), {
    stdio: ["pipe", "ignore", "pipe"],
  });
  const exited = waitForExit(child, child.stderr);
  // ffmpeg may fail before anything awaits it, which must not count as an unhandled rejection.
  exited.catch(() => undefined);
  // A broken pipe is only a symptom, so a failed write reports ffmpeg's own error.
  child.stdin.on("error", () => undefined);
  const addFrame = (pixels: Buffer): Promise<void> =>
    new Promise((resolve) => {
      child.stdin.write(pixels, (error) => resolve(error ? exited : undefined));
    });
  try {
    await drawFrames(addFrame);
    child.stdin.end();
    await exited;
  } finally {
    child.kill("SIGKILL");
    await exited.catch(() => undefined);
  }
}

/** After a frame's size (4 bytes), "icpf" (4), its header's size (2) and a reserved byte. */
const BITSTREAM_VERSION_OFFSET = 11;

/**
 * A frame with alpha must be of bitstream version 1, or a decoder may take it as opaque. ffmpeg 6.1
 * and older write 0.
 */
export function markAlphaVersion(frame: Uint8Array): void {
  frame[BITSTREAM_VERSION_OFFSET] = 1;
}
