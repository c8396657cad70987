import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { formatRate } from "../time/rate.js";
import type { Settings } from "./settings.js";

const ffmpeg = (): string => process.env.FFMPEG_PATH || "ffmpeg";

/** Rejects unless an ffmpeg that writes ProRes is installed. */
export async function requireFfmpeg(): Promise<void> {
  const { stdout } = await promisify(execFile)(ffmpeg(), ["-hide_banner", "-encoders"]).catch(
    () => ({ stdout: "" }),
  );
  if (!stdout.includes("prores_ks")) {
    throw new Error(
      "ProRes (.mov) needs ffmpeg, which was not found. Install it or name it in FFMPEG_PATH, or write .mp4 or .webm, which need none.",
    );
  }
}

/**
 * Writes ProRes 422 HQ, or 4444 with alpha. `feed` passes each frame's 16-bit pixels to the
 * function that it is given.
 */
export async function writeProres(
  path: string,
  { width, height, fps, alpha }: Settings,
  feed: (add: (pixels: Buffer) => Promise<void>) => Promise<void>,
): Promise<void> {
  const options = [
    [
      "-v",
      "error",
      "-f",
      "rawvideo",
      "-pixel_format",
      alpha ? "rgba64le" : "rgb48le",
      "-video_size",
      `${width}x${height}`,
      "-framerate",
      formatRate(fps),
      "-i",
      "-",
    ],
    [
      "-vf",
      `scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+bicubic,format=${alpha ? "yuva444p10le" : "yuv422p10le"},setparams=color_primaries=bt709:color_trc=bt709:colorspace=bt709`,
    ],
    [
      "-c:v",
      "prores_ks",
      "-profile:v",
      alpha ? "4444" : "hq",
      "-vendor",
      "apl0",
      "-color_primaries",
      "bt709",
      "-color_trc",
      "bt709",
      "-colorspace",
      "bt709",
    ],
    ["-f", "mov", `file:${path}`],
  ];
  const child = spawn(ffmpeg(), options.flat(), { stdio: ["pipe", "ignore", "pipe"] });
  const ended = Promise.all([once(child, "close"), text(child.stderr)]).then(
    ([[code, signal], log]) => {
      if (code !== 0 || log !== "") {
        throw Object.assign(new Error(`ffmpeg failed: ${log.trim() || signal}`), {
          code: /No space left/.test(log) ? "ENOSPC" : undefined,
        });
      }
    },
  );
  ended.catch(() => undefined);
  // A broken pipe is only the sign. The cause is in what ffmpeg says.
  child.stdin.on("error", () => undefined);
  try {
    await feed(
      (pixels) =>
        new Promise((resolve) =>
          child.stdin.write(pixels, (error) => resolve(error ? ended : undefined)),
        ),
    );
    child.stdin.end();
    await ended;
  } finally {
    child.kill("SIGKILL");
    await ended.catch(() => undefined);
  }
}
