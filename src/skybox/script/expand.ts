import { numberOf, type ShaderText, type Statement } from "./statements.js";

/** What Warfork's `if` asks about, answered as a modern card would. */
const CAPABILITIES = new Map(
  Object.entries({
    texturecubemap: 1,
    glsl: 1,
    deluxe: 1,
    deluxemaps: 1,
    portalmaps: 1,
    maxtexturesize: 16_384,
    maxtexturecubemapsize: 16_384,
    maxtextureunits: 16,
  }),
);

const COMPARISONS = new Map<string, (a: number, b: number) => boolean>([
  [">", (a, b) => a > b],
  [">=", (a, b) => a >= b],
  ["<", (a, b) => a < b],
  ["<=", (a, b) => a <= b],
  ["==", (a, b) => a === b],
  ["!=", (a, b) => a !== b],
]);

/** Templates may use templates, up to this many in all for one shader. */
const MOST_TEMPLATES = 16;

/** No path is longer, and a template that doubles its argument could otherwise grow without end. */
const LONGEST_WORD = 256;

/** An operator of a condition, or what stands between two. */
const TOKEN = /&&|\|\||[<>=!]=|[<>!]|[^\s<>=!&|]+/g;

/** Whether an `if`'s condition is true. `&&` and `||` are taken left to right. */
function holds(words: readonly string[]): boolean {
  const tokens = words.join(" ").toLowerCase().match(TOKEN) ?? [];
  let at = 0;
  const next = (): string => tokens[at++];

  function readOperand(): number {
    const token = next();
    return CAPABILITIES.get(token) ?? numberOf(token);
  }
  function readComparison(): boolean {
    const left = readOperand();
    const compare = COMPARISONS.get(tokens[at]);
    if (!compare) {
      return left !== 0;
    }
    next();
    return compare(left, readOperand());
  }
  function readTerm(): boolean {
    let isNegated = false;
    while (tokens[at] === "!") {
      isNegated = !isNegated;
      next();
    }
    return readComparison() !== isNegated;
  }

  let result = readTerm();
  while (at < tokens.length) {
    const operator = next();
    const term = readTerm();
    result = operator === "||" ? result || term : result && term;
  }
  return result;
}

/** Puts a template's arguments in place of `$1`, `$2` and so on. */
function fillIn(word: string, values: readonly string[]): string {
  const valueOf = (placeholder: string, index: string): string =>
    values[Number(index) - 1]?.slice(0, LONGEST_WORD) ?? placeholder;
  return word.slice(0, LONGEST_WORD).replace(/\$(\d+)/g, valueOf);
}

/** A shader's statements, with Warfork's `if`, `template` and `skip` worked out. */
export function expand(
  shader: ShaderText,
  find: (name: string) => ShaderText | undefined,
  warn: (line: number, message: string) => void,
): Statement[] {
  const expanded: Statement[] = [];
  let templates = 0;
  function append(body: readonly Statement[]): void {
    /** How many `if`s are open, counted from the outermost that failed. */
    let skippedDepth = 0;
    for (const statement of body) {
      const [word, ...rest] = statement.words;
      const keyword = word.toLowerCase();
      if (keyword === "if") {
        if (skippedDepth > 0 || !holds(rest)) {
          skippedDepth++;
        }
      } else if (keyword === "endif") {
        skippedDepth = Math.max(0, skippedDepth - 1);
      } else if (skippedDepth > 0 || keyword === "skip") {
        continue;
      } else if (keyword !== "template") {
        expanded.push(statement);
      } else {
        appendTemplate(rest, statement.line);
      }
    }
  }
  function appendTemplate([name = "", ...values]: string[], line: number): void {
    const template = find(name);
    if (!template) {
      return warn(line, `The template "${name}" is not defined, and is skipped.`);
    }
    templates++;
    if (templates > MOST_TEMPLATES) {
      return warn(line, `More than ${MOST_TEMPLATES} templates are used, so "${name}" is skipped.`);
    }
    const fill = (word: string): string => fillIn(word, values);
    append(template.body.map(({ words }) => ({ words: words.map(fill), line })));
  }
  append(shader.body);
  return expanded;
}
