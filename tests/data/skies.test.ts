import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { TGALoader } from "three/addons/loaders/TGALoader.js";
import { expect, test } from "vitest";
import { listSkies, parseSkyShaders } from "sky-director/skybox";
import { dot } from "../../src/model/math.js";
import { FACES } from "../../src/skybox/faces.js";
import { readEntry } from "../../src/skybox/files/volume.js";
import { readHeader } from "../../src/skybox/images/header.js";
import { decodeKtx } from "../../src/skybox/images/ktx.js";
import { SkyLibrary } from "../../src/skybox/library.js";
import { ROOT } from "../support/command.js";

const SKIES = join(ROOT, "../shared/data/skies");

async function pixelsOf(entry) {
  const bytes = await readEntry(entry, 2 ** 30);
  const { format, width, height } = readHeader(bytes);
  const data =
    format === "ktx"
      ? decodeKtx(bytes, width, height)
      : format === "tga"
        ? new TGALoader().parse(bytes.buffer).data
        : await sharp(bytes).ensureAlpha().raw().toBuffer();
  return { data, width, height };
}

/** The mean step in colour, from 0 to 255, across the twelve edges of a box. */
function seamStep(images) {
  const colorAt = (face, direction) => {
    const { data, width, height } = images[face];
    const [x, y] = [
      (1 + dot(direction, FACES[face].right)) / 2,
      (1 - dot(direction, FACES[face].up)) / 2,
    ].map((share, i) => Math.min([width, height][i] - 1, Math.floor(share * [width, height][i])));
    return data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3);
  };
  const steps = [];
  for (const one of Object.keys(images)) {
    for (const other of Object.keys(images).filter(
      (face) => dot(FACES[face].normal, FACES[one].normal) === 0,
    )) {
      for (let along = -0.99; along < 1; along += 0.02) {
        const direction = [0, 1, 2].map(
          (axis) => FACES[one].normal[axis] + FACES[other].normal[axis] || along,
        );
        colorAt(one, direction).forEach((value, c) =>
          steps.push(Math.abs(value - colorAt(other, direction)[c])),
        );
      }
    }
  }
  return steps.reduce((sum, step) => sum + step) / steps.length;
}

test.each(["openarena", "warfork"])(
  "every %s script gives as many skies as it has shaders with skyparms",
  (game) => {
    for (const name of readdirSync(join(SKIES, game, "scripts"))) {
      const text = readFileSync(join(SKIES, game, "scripts", name), "utf8");
      // One of these skies writes the line twice, in two branches of an `if`.
      const lines =
        (text.replace(/\/\*[^]*?\*\//g, "").match(/^\s*skyparms/gim)?.length ?? 0) -
        Number(name === "wdm1.shader");
      expect(parseSkyShaders(text), name).toHaveLength(lines);
    }
  },
);

test.each([
  [
    "openarena",
    [
      "textures/skies/hellsky",
      "textures/skies/moons1",
      "textures/suction/sky",
      "textures/nki_shaders/tropicalsky",
    ],
  ],
  [
    "warfork",
    [
      "textures/sky/pinksky",
      "textures/36_others/36sky2",
      "textures/36_others/36sky3",
      "textures/wdm1/sky",
    ],
  ],
])("%s's complete skies lack nothing", async (game, names) => {
  expect(
    (await listSkies(join(SKIES, game)))
      .filter(({ missing }) => missing.length === 0)
      .map(({ name }) => name),
  ).toEqual(expect.arrayContaining(names));
});

test.each([
  ["openarena/maps/aggressor.bsp", "textures/skies/hellsky"],
  ["openarena-mini.pk3", "textures/skies/hellsky"],
  ["warfork", "textures/36_others/36sky2"],
])("the map in %s uses %s", async (source, name) => {
  expect((await (await SkyLibrary.open(join(SKIES, source))).findDrawable()).info).toMatchObject({
    name,
    missing: [],
  });
});

// plasky's four sides are alike, so only its top can be misplaced.
test.each([
  ["openarena/env/sky1/sky001", "bk", "ft"],
  ["openarena/env/plasky/plasky", "bk", "up"],
  ["warfork/env/wdm1env", "py", "ny"],
])("%s meets itself at its edges, and not with %s and %s swapped", async (base, one, other) => {
  const { faces } = await (await SkyLibrary.open(join(SKIES, base))).find();
  const images = Object.fromEntries(
    await Promise.all(faces.map(async ({ face, entry }) => [face, await pixelsOf(entry)])),
  );
  const step = seamStep(images);
  expect(step).toBeLessThan(5);
  expect(seamStep({ ...images, [one]: images[other], [other]: images[one] })).toBeGreaterThan(
    1.5 * step,
  );
});
