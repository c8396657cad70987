import { join } from "node:path";
import sharp from "sharp";
import { expect, test } from "vitest";
import { folderWith, runCommand, words } from "../support/command.js";

const colored = (name, start, color) => ({
  name,
  start,
  sky: { zenithColor: color, horizonColor: color },
});
const folder = folderWith({
  "timeline.json": {
    version: 1,
    fps: 24,
    duration: 3,
    acts: [colored("red", 0, "#c00"), colored("green", 1, "#0c0"), colored("blue", 2, "#00c")],
  },
});

test("a sheet has each act's frame in order, with a label under it", async () => {
  expect(
    (
      await runCommand(
        folder,
        ...words("sheet --count 3 --columns 2 --size 160x90 --quality draft"),
      )
    ).code,
  ).toBe(0);
  const { data, info } = await sharp(join(folder, "out/sheet.png"))
    .removeAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  const at = (x, y) => [...data.subarray(3 * (y * info.width + x), 3 * (y * info.width + x + 1))];
  const corners = [
    [8, 8],
    [176, 8],
    [8, 126],
  ];
  expect([info.width, info.height]).toEqual([344, 244]);
  expect(
    corners.map(([x, y]) => at(x + 80, y + 5).indexOf(Math.max(...at(x + 80, y + 5)))),
  ).toEqual([0, 1, 2]);
  for (const [x, y] of corners) {
    expect(
      Array.from({ length: 160 }, (_, i) => at(x + i, y + 100)[0]).filter((red) => red > 100)
        .length,
    ).toBeGreaterThan(10);
  }
});

test("a sheet too large for a canvas is refused before a browser starts", async () => {
  expect(await runCommand(folder, "sheet", "--size", "4K", "--browser", "none")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("over a sheet's limit"),
  });
});
