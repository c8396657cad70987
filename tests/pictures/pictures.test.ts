// Holds the pictures to those in references/. `npm run test:renew` draws the references again.
import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { render } from "sky-director/render";
import { beforeAll, describe, expect, inject, test } from "vitest";
import { folderWith, ROOT } from "../support/command.js";
import { compare, readPicture, writeDiff } from "./compare.js";
import { SUBJECTS } from "./subjects.js";

const REFERENCES = join(ROOT, "tests/pictures/references");
const DIFFS = join(ROOT, "out/picture-diffs");
const SIZE = "288x162";
const IS_RENEWING = inject("isRenewing");

/** The references are llvmpipe's, so on it only the rounding of reordered arithmetic may differ. */
const ON_LLVMPIPE = { leastDb: 52, mostChanged: 0.0005 };
/** The 40 dB that drivers agree to at 720p, less 4: more of a small frame's pixels are edges. */
const ELSEWHERE = { leastDb: 36, mostChanged: 0.1 };

const isWithin = ({ psnrDb, changedShare }, { leastDb, mostChanged }) =>
  psnrDb >= leastDb && changedShare <= mostChanged;

describe.each(SUBJECTS)("$name", ({ files, timeline, frames }) => {
  const folder = folderWith(files);
  let tolerance;

  beforeAll(async () => {
    const { backend } = await render({
      timeline: timeline ?? join(folder, "timeline.json"),
      output: join(folder, "drawn/#.png"),
      frames: Object.values(frames),
      size: SIZE,
      workers: 1,
    });
    if (IS_RENEWING && backend !== "llvmpipe") {
      throw new Error(`References are drawn by llvmpipe, and this is ${backend}.`);
    }
    tolerance = backend === "llvmpipe" ? ON_LLVMPIPE : ELSEWHERE;
  });

  test.each(Object.entries(frames))("%s is as its reference", async (name, frame) => {
    const drawnPath = join(folder, `drawn/${frame}.png`);
    const referencePath = join(REFERENCES, `${name}.png`);
    const drawn = await readPicture(drawnPath);
    const matches = async () =>
      existsSync(referencePath) &&
      isWithin(compare(await readPicture(referencePath), drawn), tolerance);
    // A reference that still holds is left alone, so that a commit shows only what changed.
    if (IS_RENEWING && !(await matches())) {
      await sharp(drawnPath)
        .png({ compressionLevel: 9, adaptiveFiltering: true })
        .toFile(referencePath);
    }
    if (await matches()) {
      return;
    }

    expect(existsSync(referencePath), `${name} has no reference. Run npm run test:renew.`).toBe(
      true,
    );
    const reference = await readPicture(referencePath);
    const { psnrDb, changedShare } = compare(reference, drawn);
    const diffPath = join(DIFFS, `${name}.png`);
    mkdirSync(DIFFS, { recursive: true });
    await writeDiff(diffPath, reference, drawn);
    expect.fail(
      `${psnrDb.toFixed(1)} dB, with ${(100 * changedShare).toFixed(2)}% of the pixels changed. See ${diffPath}`,
    );
  });
});

test("every reference belongs to a subject", () => {
  const wanted = SUBJECTS.flatMap(({ frames }) => Object.keys(frames).map((name) => `${name}.png`));
  expect(readdirSync(REFERENCES).sort()).toEqual(wanted.sort());
});

test.each([
  ["a frame one level brighter", (level) => Math.min(255, level + 1)],
  ["thirty pixels lost", (level, i) => (i < 90 ? 0 : level)],
])("the comparison notices %s", async (_, spoil) => {
  const reference = await readPicture(join(REFERENCES, "look-clear-noon.png"));
  expect(isWithin(compare(reference, reference), ON_LLVMPIPE)).toBe(true);
  expect(
    isWithin(compare(reference, { ...reference, data: reference.data.map(spoil) }), ON_LLVMPIPE),
  ).toBe(false);
});
