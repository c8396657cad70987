// The size and the fidelity of what a render wrote.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { mean } from "../measure.js";

/** One frame in so many is compared. It shares no factor with the 24 between our key frames. */
const FRAME_STRIDE = 5;
const PEAK = 255;

/** The video in a render's folder, or its pictures in order. */
function outputsIn(folder) {
  const names = readdirSync(folder).filter((name) => /\.(mp4|png)$/.test(name));
  names.sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  return names.map((name) => join(folder, name));
}

export const megabytesIn = (folder) =>
  outputsIn(folder).reduce((sum, path) => sum + statSync(path).size, 0) / 1e6;

const decodePicture = (path) => sharp(path).removeAlpha().raw().toBuffer();

/** Yields each frame of a video as 8-bit RGB, in one buffer that is used again. */
async function* decodeVideo(path, frameBytes) {
  const args = [
    ["-v", "error", "-i", path],
    ["-sws_flags", "bicubic+accurate_rnd+full_chroma_int", "-pix_fmt", "rgb24"],
    ["-c:v", "rawvideo", "-f", "image2pipe", "-"],
  ];
  const ffmpeg = spawn(process.env.FFMPEG_PATH ?? "ffmpeg", args.flat(), {
    stdio: ["ignore", "pipe", "inherit"],
  });
  await once(ffmpeg, "spawn");
  const frame = Buffer.alloc(frameBytes);
  let filled = 0;
  for await (const chunk of ffmpeg.stdout) {
    let taken = 0;
    while (taken < chunk.length) {
      const copied = chunk.copy(frame, filled, taken);
      taken += copied;
      filled = (filled + copied) % frameBytes;
      if (filled === 0) {
        yield frame;
      }
    }
  }
}

function meanSquaredError(a, b) {
  let sum = 0;
  for (let i = 0; i < a.length; i++) {
    const difference = a[i] - b[i];
    sum += difference * difference;
  }
  return sum / a.length;
}

/** The PSNR in RGB of the render in `folder`, against the PNG frames in `referenceFolder`. */
export async function psnrDb(folder, referenceFolder, { format, width, height }) {
  const references = outputsIn(referenceFolder);
  const outputs = outputsIn(folder);
  const isVideo = format === "mp4";
  const frames = isVideo ? decodeVideo(outputs[0], 3 * width * height) : outputs;
  const errors = [];
  let index = 0;
  for await (const frame of frames) {
    if (index % FRAME_STRIDE === 0) {
      const pixels = isVideo ? frame : await decodePicture(frame);
      errors.push(meanSquaredError(pixels, await decodePicture(references[index])));
    }
    index++;
  }
  if (index !== references.length) {
    throw new Error(`${folder} holds ${index} frames, not ${references.length}.`);
  }
  return 10 * Math.log10(PEAK ** 2 / mean(errors));
}
