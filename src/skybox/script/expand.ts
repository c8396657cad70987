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

/** `&&` and `||` are taken left to right. */
function holds(words: readonly string[]): boolean {
  const marks =
    words
      .join(" ")
      .toLowerCase()
      .match(/&&|\|\||[<>=!]=|[<>!]|[^\s<>=!&|]+/g) ?? [];
  let at = 0;
  const operand = (): number => CAPABILITIES.get(marks[at++]) ?? numberOf(marks[at - 1]);
  function term(): boolean {
    let isNegated = false;
    for (; marks[at] === "!"; at++) {
      isNegated = !isNegated;
    }
    const left = operand();
    const compare = COMPARISONS.get(marks[at]);
    if (compare) {
      at++;
    }
    return (compare ? compare(left, operand()) : left !== 0) !== isNegated;
  }
  let result = term();
  while (at < marks.length) {
    const isEither = marks[at++] === "||";
    result = isEither ? term() || result : term() && result;
  }
  return result;
}

/** A shader's statements, with Warfork's `if`, `template` and `skip` worked out. */
export function expand(
  shader: ShaderText,
  find: (name: string) => ShaderText | undefined,
  warn: (line: number, message: string) => void,
): Statement[] {
  const kept: Statement[] = [];
  let templates = 0;
  function take(body: readonly Statement[]): void {
    /** How many `if`s are open, counted from the outermost that failed. */
    let failed = 0;
    for (const statement of body) {
      const [word, ...rest] = statement.words;
      const keyword = word.toLowerCase();
      if (keyword === "if") {
        failed += Number(failed > 0 || !holds(rest));
      } else if (keyword === "endif") {
        failed = Math.max(0, failed - 1);
      } else if (failed > 0 || keyword === "skip") {
        continue;
      } else if (keyword !== "template") {
        kept.push(statement);
      } else {
        insert(rest, statement.line);
      }
    }
  }
  function insert([name = "", ...values]: string[], line: number): void {
    const template = find(name);
    if (!template) {
      return warn(line, `The template "${name}" is not defined, and is skipped.`);
    }
    if (++templates > MOST_TEMPLATES) {
      return warn(line, `More than ${MOST_TEMPLATES} templates are used, so "${name}" is skipped.`);
    }
    // No path is longer, and a template that doubles its argument could otherwise grow without end.
    const fill = (word: string): string =>
      word
        .slice(0, 256)
        .replace(
          /\$(\d+)/g,
          (mark, index: string) => values[Number(index) - 1]?.slice(0, 256) ?? mark,
        );
    take(template.body.map(({ words }) => ({ words: words.map(fill), line })));
  }
  take(shader.body);
  return kept;
}
