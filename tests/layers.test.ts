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

/**
 * Every import under a folder, dynamic ones and those of types included. `to` is a package's name
 * or a place in the project.
 */
function importsUnder(folder) {
  const paths = readdirSync(join(ROOT, folder), { recursive: true })
    .filter((name) => /\.(tsx?|js|glsl)$/.test(name))
    .map((name) => join(ROOT, folder, name));
  return paths.flatMap((path) =>
    [
      ...readFileSync(path, "utf8").matchAll(
        /(?:^import |^#include |\bimport\(|^(?:import|export) [^"`;(]* from )"([^"]+)"/gm,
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
    to: "src/skybox/film.js",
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
