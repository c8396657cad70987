import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, runCommand, words } from "../support/command.js";

/** A frame in each act of the shipped film. */
const FRAMES = [200, 800, 1400, 2000];

test(
  "a frame of the film is the same drawn first in a new process as after others",
  { timeout: 400_000 },
  async () => {
    const folder = folderWith();
    const options = words("--size 160x90 --bits 16 --workers 1");
    async function render(output, frames) {
      const ended = await runCommand(
        folder,
        "render",
        "-o",
        output,
        "--frames",
        frames,
        ...options,
      );
      expect(ended).toMatchObject({ code: 0 });
    }
    await render("played/#.png", FRAMES.map((frame) => `${frame - 1}-${frame}`).join());
    const bytesOf = (name) => readFileSync(join(folder, name));
    for (const frame of FRAMES) {
      await render(`first/${frame}.png`, String(frame));
      const played = bytesOf(`played/${frame}.png`);
      expect(played.equals(bytesOf(`first/${frame}.png`)), `frame ${frame}`).toBe(true);
      expect(played.equals(bytesOf(`played/${frame - 1}.png`)), `frame ${frame} moves`).toBe(false);
    }
  },
);
