// Turns GLSL files into JavaScript modules, for esbuild and for Vite.
import { readFile } from "node:fs/promises";
import { minifyGlsl } from "./glsl-minify.mjs";

const COMMENT = / *\/\/.*|\/\*[^]*?\*\//g;
/** A quoted include is ours. One in angle brackets is left for three. */
const INCLUDE = /^ *#include "(.+)"$/m;

/**
 * Set this to read a compiler's errors, or a shader in the browser's tools, with its real names.
 */
const IS_READABLE = Boolean(process.env.SKY_READABLE_GLSL);

/** A file under `lib/` may be included many times, and is compiled once. */
function withIncludeGuard(code, path) {
  const name = /[\\/]lib[\\/]([\w-]+)\.glsl$/.exec(path)?.[1];
  if (!name) {
    return code;
  }
  const guard = `SKY_${name.replaceAll("-", "_").toUpperCase()}_H`;
  return `#ifndef ${guard}\n#define ${guard}\n${code}\n#endif`;
}

/**
 * A module that exports the file's text. Each include becomes an import, so a bundle holds it once.
 */
function glslModule(source, path) {
  const code = source.replaceAll("\r\n", "\n").replace(COMMENT, "");
  const text = withIncludeGuard(IS_READABLE ? code : minifyGlsl(code), path);
  const imports = [];
  // Splitting on a pattern with a group puts the included paths at the odd places.
  const terms = `\n${text}\n`.split(INCLUDE).map((piece, i) => {
    if (i % 2 === 0) {
      return JSON.stringify(piece);
    }
    imports.push(`import include${i} from ${JSON.stringify(piece)};`);
    return `include${i}`;
  });
  return `${imports.join("\n")}\nexport default ${terms.join(" + ")};`;
}

export const esbuildGlsl = {
  name: "glsl",
  setup(build) {
    build.onLoad({ filter: /\.glsl$/ }, async ({ path }) => ({
      contents: glslModule(await readFile(path, "utf8"), path),
    }));
  },
};

export const viteGlsl = {
  name: "glsl",
  transform: (source, path) =>
    path.endsWith(".glsl") ? { code: glslModule(source, path), map: null } : undefined,
};
