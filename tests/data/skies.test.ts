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
  if (format === "ktx") {
    return { data: decodeKtx(bytes, width, height), width, height };
  }
  if (format === "tga") {
    return { data: new TGALoader().parse(bytes.buffer).data, width, height };
  }
  return { data: await sharp(bytes).ensureAlpha().raw().toBuffer(), width, height };
}

/** The mean step in colour, from 0 to 255, across the twelve edges of a box. */
function seamStep(images) {
  const colorAt = (face, direction) => {
    const { data, width, height } = images[face];
    const u = (1 + dot(direction, FACES[face].right)) / 2;
    const v = (1 - dot(direction, FACES[face].up)) / 2;
    const x = Math.min(width - 1, Math.floor(u * width));
    const y = Math.min(height - 1, Math.floor(v * height));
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
    const names = readdirSync(join(SKIES, game, "scripts"));
    expect(names.length).toBeGreaterThan(0);
    for (const name of names) {
      const text = readFileSync(join(SKIES, game, "scripts", name), "utf8");
      const lines = text.replace(/\/\*[^]*?\*\//g, "").match(/^\s*skyparms/gim) ?? [];
      // One of these skies writes the line twice, in two branches of an `if`.
      const repeats = name === "wdm1.shader" ? 1 : 0;
      expect(parseSkyShaders(text), name).toHaveLength(lines.length - repeats);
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
  const skies = await listSkies(join(SKIES, game));
  const complete = skies.filter(({ missing }) => missing.length === 0).map(({ name }) => name);
  expect(complete).toEqual(expect.arrayContaining(names));
});

test.each([
  ["openarena/maps/aggressor.bsp", "textures/skies/hellsky"],
  ["openarena-mini.pk3", "textures/skies/hellsky"],
  ["warfork", "textures/36_others/36sky2"],
])("the map in %s uses %s", async (source, name) => {
  const library = await SkyLibrary.open(join(SKIES, source));
  const { info } = await library.findDrawable();
  expect(info).toMatchObject({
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
  const library = await SkyLibrary.open(join(SKIES, base));
  const { faces } = await library.find();
  const images = Object.fromEntries(
    await Promise.all(faces.map(async ({ face, entry }) => [face, await pixelsOf(entry)])),
  );
  const step = seamStep(images);
  expect(step).toBeLessThan(5);
  expect(seamStep({ ...images, [one]: images[other], [other]: images[one] })).toBeGreaterThan(
    1.5 * step,
  );
});
