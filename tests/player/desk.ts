import { spawn } from "node:child_process";
import { once } from "node:events";
import sharp from "sharp";
import { CLI } from "../support/command.js";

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

/** A mono WAV file of a tone. */
export function tone(seconds, rate = 8000) {
  const samples = Buffer.from(
    Int16Array.from({ length: seconds * rate }, (_, i) => 9000 * Math.sin(i / 3)).buffer,
  );
  const header = Buffer.from(
    Uint32Array.of(
      0,
      36 + samples.length,
      0,
      0,
      16,
      0x10001,
      rate,
      2 * rate,
      0x100002,
      0,
      samples.length,
    ).buffer,
  );
  for (const [text, at] of [
    ["RIFF", 0],
    ["WAVEfmt ", 8],
    ["data", 36],
  ]) {
    header.write(text, at);
  }
  return Buffer.concat([header, samples]);
}

/**
 * The strongest of red, green and blue at a place in a picture, given as shares of its width and
 * height.
 */
export async function hueAt(png, x, y) {
  const { data, info } = await sharp(png).removeAlpha().raw().toBuffer({ resolveWithObject: true });
  const pixel = [
    ...data
      .subarray(3 * (Math.floor(y * info.height) * info.width + Math.floor(x * info.width)))
      .subarray(0, 3),
  ];
  return Math.max(...pixel) - Math.min(...pixel) < 25
    ? "grey"
    : ["red", "green", "blue"][pixel.indexOf(Math.max(...pixel))];
}
