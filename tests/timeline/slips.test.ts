import { expect, test } from "vitest";
import { parseTimeline } from "sky-director/core";
import { written } from "../support/timelines.js";

const parseAct = (act, rest) => parseTimeline(written([{ name: "a", start: 0, ...act }], rest));
const nest = (name, value) =>
  name.split(".").reduceRight((inner, key) => ({ [key]: inner }), value);
const smoke = (fields) => ({ emitters: { e: { preset: "smoke", ...fields } } });

test.for([
  "clouds.color",
  "sky.groundAlbedo",
  "sky.hazeColor",
  "sky.disc.edgeColor",
  "sky.disc.color",
  "sky.aureole.color",
  "sky.moon.color",
  "sky.secondSun.color",
  "key.color",
  "ambient.color",
  "lens.tint",
  "lens.lift",
])("bytes in %s are refused with their hex, and a colour a little past white loads", (name) => {
  expect(() => parseAct(nest(name, [255, 255, 255]))).toThrow(new RegExp(`${name}: .*"#ffffff"`));
  expect(() => parseAct(nest(name, [{ t: 0, value: [200, 8, 0] }]))).toThrow('"#c80800"');
  expect(parseAct(nest(name, [4, 2, 1])).acts[0].tracks.has(name)).toBe(true);
});

test.for([
  smoke({ color: [255, 255, 255] }),
  smoke({ overLife: { color: [[255, 255, 255]] } }),
  smoke({ overLife: { glowColor: [[255, 255, 255]] } }),
  { cell: { planet: { body: "sphere", color: [255, 255, 255] } } },
])("so are bytes in an emitter or a cell object: %#", (rest) => {
  expect(() => parseAct({}, rest)).toThrow('"#ffffff"');
});

test.for(["sky.zenithColor", "air.color", "clouds.emission"])(
  "%s is a radiance, and may be 255",
  (name) => {
    expect(parseAct(nest(name, [255, 255, 255])).acts[0].tracks.has(name)).toBe(true);
  },
);

test.for([
  ["almanach", "almanac"],
  ["Almanak", "almanac"],
  ["alamnac", "almanac"],
  ["mooon", "moon"],
  ["mon", "moon"],
  ["mono", "moon"],
  ["non", "none"],
  ["noen", "none"],
])("the source %s is taken for a slip of %s", ([source, meant]) => {
  expect(() => parseAct({ key: { source } })).toThrow(
    new RegExp(`acts\\[0\\].key.source: .*Did you mean "${meant}"`),
  );
});

test.for(["fireball", "noon", "neon", "nova", "sun2", "suns", "boom", "drone", "lamp"])(
  "the source %s is a light of the film's own",
  (source) => {
    expect(parseAct({ key: { source } }).acts[0].labels["key.source"]).toBe(source);
  },
);
