import { readFileSync } from "node:fs";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import Ajv from "ajv";
import { parse } from "jsonc-parser";
import { describe, expect, test } from "vitest";
import { JSON_SCHEMAS } from "../scripts/json-schema.mjs";
import { REFERENCE } from "../scripts/reference.mjs";
import { ROOT } from "./support/command.js";
import { keys, written } from "./support/timelines.js";

const textOf = (path) => readFileSync(join(ROOT, path), "utf8").replaceAll("\r\n", "\n");

test("docs/timeline.md is what `npm run reference` writes", () => {
  expect(textOf("docs/timeline.md")).toBe(REFERENCE);
  expect(REFERENCE).not.toContain("undefined");
});

describe("the JSON Schema", () => {
  const schemas = JSON.parse(JSON.stringify(JSON_SCHEMAS));
  const ajv = new Ajv({ strict: false });
  const fits = (name, document) => ajv.validate(schemas[name], document);

  test.each([
    ["timeline", "timeline.json"],
    ["timeline", "docs/gallery/looks.json"],
    ["timeline", "examples/looping-day/timeline.json"],
    ...["shore", "secondsun", "oven", "lid"].map((act) => ["act", `acts/${act}.json`]),
  ])("of the %s takes %s", (name, path) => {
    expect(fits(name, parse(textOf(path)))).toBe(true);
  });

  test.each([
    { elevation: 91 },
    { elevation: "high" },
    { color: "orange" },
    { elevation: [{ time: 0, value: 1 }] },
    { elevaton: 1 },
  ])("refuses the key %j", (key) => {
    expect(
      fits(
        "timeline",
        written([
          {
            name: "only",
            start: 0,
            key: { elevation: keys([0, 1, "sine"]), color: "5600K", intensity: "auto" },
          },
        ]),
      ),
    ).toBe(true);
    expect(fits("timeline", written([{ name: "only", start: 0, key }]))).toBe(false);
  });

  test("describes a channel and gives its default", () => {
    expect(schemas.act.properties.key.properties.elevation).toMatchObject({
      description: expect.stringContaining("above the horizon"),
      default: 35,
    });
  });
});

/**
 * Each number of docs/limits.md, in its order: the file in src that sets it, and the text that
 * stands before it there.
 */
const LIMITS = [
  ["timeline/limits", "fileBytes:", "nesting:", "keys:", "acts:", "durationS:"],
  ["time/rate", "MAX_FPS ="],
  ["timeline/limits", "cueChain:", "magnitude:"],
  ["timeline/color", "MAX_RADIANCE ="],
  ["timeline/errors", "MOST_LISTED ="],
  ["timeline/particle-limit", "MOST_EMITTERS =", "MOST_PARTICLES ="],
  ["timeline/emitter-schema", "between(0.01,", "MOST_BURSTS =", "list(triple(),"],
  ["../shaders/emitters/layout", "FIRE_LIGHTS ="],
  ["timeline/cell", "MOST_CELL_OBJECTS ="],
  ["lens/cube-file", '"3D":', '"1D":'],
  ["timeline/skyboxes", "MOST_SKYBOXES ="],
  [
    "skybox/limits",
    "imageBytes:",
    "imageSide:",
    "pixels:",
    "scriptBytes:",
    "allScriptBytes:",
    "lumpBytes:",
    "stages:",
    "tcMods:",
    "frames:",
  ],
  ["skybox/script/expand", "MOST_TEMPLATES ="],
  ["skybox/files/folder", "MOST_FOLDERS ="],
  ["render/size", "MAX_SIDE ="],
  ["render/settings", "MOST_SAMPLES ="],
  ["render/range", "MOST_FRAMES ="],
  ["cli/inspection", "MOST_FRAMES ="],
  ["cli/sheet", "MOST_FRAMES =", "LONGEST_SIDE ="],
  ["cli/plot", "MOST_LANES ="],
  ["cli/report", "MOST_ROWS ="],
  ["inspect/gltf", "MOST_FRAMES ="],
  ["player/page/viewer", "WIDEST ="],
];

test("every number in the tables of docs/limits.md is the code's", () => {
  const inCode = LIMITS.flatMap(([file, ...marks]) =>
    marks.map((mark) =>
      runInNewContext(/^[\d_e *]+/.exec(textOf(`src/${file}.ts`).split(mark)[1])[0]),
    ),
  );
  const stated = [...textOf("docs/limits.md").matchAll(/\| ([\d,]+) ?(\w*) \|$/gm)].map(
    ([, number, unit]) =>
      Number(number.replaceAll(",", "")) * ({ MB: 2 ** 20, hours: 3600 }[unit] ?? 1),
  );
  expect(stated).toEqual(inCode);
});
