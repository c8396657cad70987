import { readFile } from "node:fs/promises";

const INCLUDE = /^#include "(.+)"$/m;

/**
 * A GLSL file as a module that exports its text. A quoted include becomes an import, so a bundle
 * holds each file once, and a file under `lib/` gets a guard, so a shader compiles it once.
 */
function glslModule(source, path) {
  const lines = source
    .replace(/\/\/.*|\/\*[^]*?\*\//g, "")
    .split(/\r?\n/)
    .map((line) => line.trim())
    .filter(Boolean);
  const guard = /[\\/]lib[\\/](.+)\.glsl$/.exec(path)?.[1].replace(/\W/g, "_").toUpperCase();
  const pieces = [
    "",
    ...(guard
      ? [`#ifndef SKY_${guard}_GLSL`, `#define SKY_${guard}_GLSL`, ...lines, "#endif"]
      : lines),
    "",
  ]
    .join("\n")
    .split(INCLUDE);
  const imports = pieces.flatMap((piece, i) =>
    i % 2 ? [`import include${i} from ${JSON.stringify(piece)};`] : [],
  );
  return `${imports.join("\n")}\nexport default ${pieces.map((piece, i) => (i % 2 ? `include${i}` : JSON.stringify(piece))).join(" + ")};`;
}

export const esbuildGlsl = {
  name: "glsl",
  setup: (build) =>
    build.onLoad({ filter: /\.glsl$/ }, async ({ path }) => ({
      contents: glslModule(await readFile(path, "utf8"), path),
    })),
};

export const viteGlsl = {
  name: "glsl",
  transform: (source, path) =>
    path.endsWith(".glsl") ? { code: glslModule(source, path), map: null } : undefined,
};
