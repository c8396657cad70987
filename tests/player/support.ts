import { spawn } from "node:child_process";
import { once } from "node:events";
import sharp from "sharp";
import { CLI } from "../support/command.js";

const GREY_WITHIN_LEVELS = 25;

/** Starts `play` in a folder. `stop` ends it. */
export async function startPlay(cwd, ...args) {
  const child = spawn(process.execPath, [CLI, "play", "--no-open", ...args], { cwd });
  let stderr = "";
  child.stderr.on("data", (text) => (stderr += text));
  const [line] = await Promise.race([
    once(child.stdout, "data"),
    once(child, "close").then(() => Promise.reject(new Error(stderr))),
  ]);
  return { url: String(line).trim(), stderr: () => stderr, stop: () => child.kill() };
}

/** A WAV file of a tone, which is in its last channel alone. */
export function tone(seconds, { rate = 8000, channels = 1 } = {}) {
  const levels = new Int16Array(seconds * rate * channels);
  for (let i = 0; i < seconds * rate; i++) {
    levels[(i + 1) * channels - 1] = 9000 * Math.sin(i / 3);
  }
  const samples = Buffer.from(levels.buffer);
  const header = Buffer.alloc(44);
  header.write("RIFF", 0);
  header.writeUInt32LE(36 + samples.length, 4);
  header.write("WAVEfmt ", 8);
  header.writeUInt32LE(16, 16); // The length of the format chunk.
  header.writeUInt16LE(1, 20); // PCM.
  header.writeUInt16LE(channels, 22);
  header.writeUInt32LE(rate, 24);
  header.writeUInt32LE(2 * channels * rate, 28); // Bytes a second.
  header.writeUInt16LE(2 * channels, 32); // Bytes for a sample of each channel.
  header.writeUInt16LE(16, 34); // Bits a sample.
  header.write("data", 36);
  header.writeUInt32LE(samples.length, 40);
  return Buffer.concat([header, samples]);
}

/**
 * The strongest of red, green and blue at a place in a picture, given as shares of its width and
 * height.
 */
export async function hueAt(png, x, y) {
  const { data, info } = await sharp(png).removeAlpha().raw().toBuffer({ resolveWithObject: true });
  const at = 3 * (Math.floor(y * info.height) * info.width + Math.floor(x * info.width));
  const pixel = [...data.subarray(at, at + 3)];
  const strongest = Math.max(...pixel);
  if (strongest - Math.min(...pixel) < GREY_WITHIN_LEVELS) {
    return "grey";
  }
  return ["red", "green", "blue"][pixel.indexOf(strongest)];
}
