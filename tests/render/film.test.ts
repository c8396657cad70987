import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, runCommand } from "../support/command.js";

/** A frame in each act of the shipped film. */
const FRAMES = [200, 800, 1400, 2000];

test(
  "a frame of the film is the same drawn first in a new process as after others",
  { timeout: 400_000 },
  async () => {
    const folder = folderWith();
    const render = async (output, frames) =>
      expect(
        await runCommand(
          folder,
          "render",
          "-o",
          output,
          "--frames",
          frames,
          "--size",
          "160x90",
          "--bits",
          "16",
          "--workers",
          "1",
        ),
      ).toMatchObject({ code: 0 });
    await render("played/#.png", FRAMES.map((frame) => `${frame - 1}-${frame}`).join());
    const hexOf = (name) => readFileSync(join(folder, name)).toString("hex");
    for (const frame of FRAMES) {
      await render(`first/${frame}.png`, String(frame));
      expect(hexOf(`first/${frame}.png`) === hexOf(`played/${frame}.png`), `frame ${frame}`).toBe(
        true,
      );
      expect(
        hexOf(`played/${frame - 1}.png`) === hexOf(`played/${frame}.png`),
        `frame ${frame} moves`,
      ).toBe(false);
    }
  },
);
