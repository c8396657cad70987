import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "./support/command.js";

/** Each layer imports only those before it. The ways in, which come last, may use one another. */
const LAYERS = [
  "src/time",
  "src/timeline",
  "src/model",
  "shaders",
  "src/backend",
  "src/rig",
  "src/skybox",
  "src/lens",
  "src/director",
];
const WAYS_IN = ["src/server", "src/player", "src/render", "src/inspect", "src/react", "src/cli"];

const placeOf = (path) => relative(ROOT, path).split(sep).join("/");
const layerOf = (place) => [...LAYERS, ...WAYS_IN].find((layer) => place.startsWith(`${layer}/`));
const rankOf = (place) =>
  LAYERS.includes(layerOf(place)) ? LAYERS.indexOf(layerOf(place)) : LAYERS.length;

function filesUnder(folder) {
  return readdirSync(join(ROOT, folder), { recursive: true })
    .filter((name) => /\.(tsx?|m?js|glsl)$/.test(name))
    .map((name) => join(ROOT, folder, name));
}

/** Each line of code under some folders, with its place. */
function linesUnder(...folders) {
  return folders.flatMap(filesUnder).flatMap((path) =>
    readFileSync(path, "utf8")
      .split("\n")
      .map((text, i) => ({ place: `${placeOf(path)}:${i + 1}`, text })),
  );
}

const isComment = ({ text }) => /^\s*(\/\/|\/?\*)/.test(text);

/**
 * Every import under a folder, dynamic ones and those of types included. `to` is a package's name
 * or a place in the project.
 */
function importsUnder(folder) {
  return filesUnder(folder).flatMap((path) =>
    [
      ...readFileSync(path, "utf8").matchAll(
        /(?:^import |^ *#include |\bimport\(|^(?:import|export) [^"`;(]* from )"([^"]+)"/gm,
      ),
    ]
      .map(([, name]) => name)
      .map((name) => ({
        from: placeOf(path),
        to: name.startsWith(".") ? placeOf(join(dirname(path), name)) : name,
        isPackage: !name.startsWith("."),
      })),
  );
}

const IMPORTS = [...importsUnder("src"), ...importsUnder("shaders")];

test("every folder of src is a layer or a way in", () => {
  const folders = readdirSync(join(ROOT, "src"), { withFileTypes: true }).filter((entry) =>
    entry.isDirectory(),
  );
  expect(
    folders.map(({ name }) => `src/${name}`).filter((folder) => !layerOf(`${folder}/`)),
  ).toEqual([]);
  expect(IMPORTS).toContainEqual({
    from: "src/director/sky.ts",
    to: "src/skybox/timeline-skyboxes.js",
    isPackage: false,
  });
});

test("a layer imports only those before it", () => {
  expect(
    IMPORTS.filter(({ from, to, isPackage }) => !isPackage && rankOf(to) > rankOf(from)),
  ).toEqual([]);
});

test("the pure layers import no three, and only the lens imports postprocessing", () => {
  expect(
    IMPORTS.filter(
      ({ from, to }) => /^three\b/.test(to) && rankOf(from) <= LAYERS.indexOf("src/model"),
    ),
  ).toEqual([]);
  expect(
    IMPORTS.filter(({ from, to }) => to === "postprocessing" && layerOf(from) !== "src/lens"),
  ).toEqual([]);
});

test("nothing that a page loads imports Node's modules", () => {
  expect(
    IMPORTS.filter(
      ({ from, to }) =>
        to.startsWith("node:") && (rankOf(from) < LAYERS.length || from.includes("/page/")),
    ),
  ).toEqual([]);
});

test("the film uses the public API alone, and the library does not know the film", () => {
  expect(
    importsUnder("acts").filter(
      ({ to, isPackage }) => !isPackage && !/^(acts\/|timeline\.json$)/.test(to),
    ),
  ).toEqual([]);
  expect(IMPORTS.filter(({ to }) => /^(acts\/|timeline\.json$)/.test(to))).toEqual([]);
});

test("only the back end knows WebGL, or reaches into the renderer", () => {
  // The director's default lens is `renderer.render`, which every renderer of three has.
  const KNOWS_WEBGL =
    /\bWebGL\w+|\bShaderMaterial\b|onBeforeCompile|\bgl\.|\brenderer\.(?!render\(scene)\w/;
  const withoutStrings = (text) => text.replace(/"[^"]*"|`[^`]*`/g, "");
  const places = linesUnder("src")
    .filter((line) => !isComment(line) && KNOWS_WEBGL.test(withoutStrings(line.text)))
    .map(({ place }) => place);
  expect(places.some((place) => place.startsWith("src/backend/webgl/"))).toBe(true);
  expect(places.filter((place) => !place.startsWith("src/backend/"))).toEqual([]);
});

test("the rig and the skyboxes reach the renderer through its interface alone", () => {
  const users = IMPORTS.filter(({ to }) => to.startsWith("src/backend/webgl/")).map(({ from }) =>
    layerOf(from),
  );
  expect(users).toContain("src/director");
  expect(users.filter((layer) => ["src/rig", "src/skybox"].includes(layer))).toEqual([]);
});

test("what the formatter does not wrap is short too: comments to 100 columns, and strings to 120", () => {
  const isTooLong = (line) =>
    line.text.length > (isComment(line) && !line.text.includes("oxlint-") ? 100 : 120);
  expect(linesUnder("src", "shaders", "acts", "scripts").filter(isTooLong)).toEqual([]);
});
