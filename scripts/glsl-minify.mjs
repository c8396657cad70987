// Makes a GLSL file small, so that the source can afford long names and named numbers. A file is
// only a part of a shader, so all that another file or TypeScript could name is left as it is.

/** A top-level function, as Prettier lays it out: from the margin to a brace at the margin. */
const FUNCTION = /^\w+ \w+\([^{;]*\{\n[^]*?^\}/gm;
/** A parameter or a local variable: a built-in type or a struct, and then its name. */
const DECLARATION =
  /\b(?:[iub]?vec\d|mat\d(?:x\d)?|float|u?int|bool|sampler\w+|[A-Z][a-z]\w*) (\w+)(?= =|[,;)[\n])/g;
/** A named number, or a vector of them. */
const CONSTANT =
  /^ *const (?:float|int|vec\d) ([A-Z][A-Z\d_]*) = ([\d.e-]+|vec\d\([\d.e, -]+\));\n/gm;
/** A name, but not a field or a swizzle. */
const NAME = /(?<![.\w])[A-Za-z_]\w*/g;

const LETTERS = "abcdefghjklmnopqrstuvwxyz";
/** Names as short as this are kept. three unrolls only a loop over `i`. */
const SHORT = 2;

/** Writes a function's own named numbers where they are used. */
function inlineConstants(code) {
  for (const [declaration, name, value] of code.matchAll(CONSTANT)) {
    // One that is declared on both sides of an #if has no one value.
    if (code.split(` ${name} = `).length > 2) {
      continue;
    }
    const components = value.match(/-?[\d.]+(?:e-?\d+)?(?=[,)])/g) ?? [];
    const signSafe = (text) => (text.startsWith("-") ? `(${text})` : text);
    const use = new RegExp(`\\b${name}\\b(?:\\.([xyzw])\\b)?`, "g");
    code = code.replace(declaration, "").replace(use, (_, axis) => {
      if (!axis) {
        return signSafe(value);
      }
      return signSafe(components["xyzw".indexOf(axis)] ?? components[0]);
    });
  }
  return code;
}

/** Gives a function's parameters and variables the shortest names that it does not already use. */
function shortenLocals(code) {
  const taken = new Set(code.match(NAME));
  const candidates = [...LETTERS.split(""), ...LETTERS.split("").map((letter) => `${letter}_`)];
  const free = candidates.filter((name) => !taken.has(name));
  const locals = new Set(Array.from(code.matchAll(DECLARATION), ([, name]) => name));
  const long = [...locals].filter((name) => name.length > SHORT);
  const shortNames = new Map(long.map((name, i) => [name, free[i]]));
  return code.replace(NAME, (name) => shortNames.get(name) ?? name);
}

/** A directive keeps its own line and its spaces, and so does a line that continues one. */
function removeSpaces(code) {
  const lines = code
    .replace(/\s*\\\n\s*/g, " ")
    .split("\n")
    .map((line) => line.trim());
  const runs = lines.join("\n").split(/^(#.*)$/m);
  const squeeze = (run) =>
    run
      .replace(/\s+/g, " ")
      // Two signs in a row would become an increment.
      .replace(/(?<![+-]) (?=\W)|(?<=[^\w+-]) |(?<=[+-]) (?![+-])/g, "")
      .replace(/\b0(\.\d)/g, "$1")
      .replace(/(\d\.)0\b/g, "$1")
      .trim();
  return runs
    .map((run) => (run.startsWith("#") ? run : squeeze(run)))
    .filter(Boolean)
    .join("\n");
}

/** `code` has no comments. */
export function minifyGlsl(code) {
  return removeSpaces(code.replace(FUNCTION, (text) => shortenLocals(inlineConstants(text))));
}
