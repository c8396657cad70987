import { printParseErrorCode, visit } from "jsonc-parser";
import { formatPath, TimelineError, type Path, type Place, type Problem } from "./errors.js";
import { LIMITS } from "./limits.js";
import { createLocator, JSON_OPTIONS, type Position } from "./locator.js";

/** One JSON file, read. */
export interface Document {
  readonly value: unknown;
  /** Faults that did not stop the reading. */
  readonly problems: readonly Problem[];
  /** Where `path`, or as much of it as the file has, was written. */
  locate(path: Path): Place;
}

const positionAt = (line: number, character: number): Position => ({
  line: line + 1,
  column: character + 1,
});

function describeSyntax(code: string, text: string): string {
  const MOST_QUOTED_CHARACTERS = 30;

  if (/^[“”‘’']/.test(text)) {
    return `JSON needs straight double quotes ("), not ${text[0]}.`;
  }
  if (code === "InvalidSymbol" && /^[\u00a0\u200b]/.test(text)) {
    return "There is an invisible or non-breaking space here. Type a plain one.";
  }
  if (code === "InvalidSymbol") {
    const quoted = JSON.stringify(text.slice(0, MOST_QUOTED_CHARACTERS));
    return (
      `${quoted} is not JSON. ` +
      "Names and text stand in double quotes, and numbers are written like -0.5."
    );
  }
  if (code === "InvalidEscapeCharacter") {
    return "A backslash here begins no JSON escape. Write paths with /.";
  }
  const words = code.replace(/\B[A-Z]/g, " $&").toLowerCase();
  return `This is not JSON: ${words}.`;
}

/** What is wrong with adding a property of this name to `parent`, if anything. */
function describeName(name: string, parent: object): string | undefined {
  if (name === "__proto__") {
    return `"__proto__" cannot be a name.`;
  }
  return Object.hasOwn(parent, name) ? `"${name}" is written twice here. Keep one.` : undefined;
}

/** Reads JSON with comments and trailing commas. Throws a TimelineError if it cannot be read. */
export function parseDocument(text: string, file: string): Document {
  const MOST_SYNTAX_ERRORS = 5;

  const problems: Problem[] = [];
  const root: unknown[] = [];
  /** The objects and lists that have begun and not ended, innermost last. */
  const open: (unknown[] | Record<string, unknown>)[] = [root];
  let property = "";
  let syntaxErrors = 0;
  let hasSkippedSymbol = false;

  const add = (value: unknown): void => {
    const parent = open[open.length - 1];
    if (Array.isArray(parent)) {
      parent.push(value);
    } else if (property !== "__proto__") {
      parent[property] = value;
    }
  };
  const begin = (container: (typeof open)[number], line: number): void => {
    if (open.length > LIMITS.nesting) {
      throw new TimelineError([
        {
          file,
          line: line + 1,
          field: "",
          message: `This is nested more than ${LIMITS.nesting} deep.`,
        },
      ]);
    }
    add(container);
    open.push(container);
  };
  const end = (): void => {
    open.pop();
  };
  visit(
    text,
    {
      onObjectBegin: (_offset, _length, line) => begin({}, line),
      onArrayBegin: (_offset, _length, line) => begin([], line),
      onObjectEnd: end,
      onArrayEnd: end,
      onLiteralValue: add,
      onObjectProperty(name, _offset, _length, line, character, path) {
        property = name;
        const message = describeName(name, open[open.length - 1]);
        if (message) {
          problems.push({
            file,
            ...positionAt(line, character),
            field: formatPath([...path(), name]),
            message,
          });
        }
      },
      onError(code, offset, length, line, character) {
        const fault = printParseErrorCode(code);
        // A fault on the same line as the last follows from it, and so does any fault of structure
        // after a symbol that was skipped.
        const isFollowOn =
          problems.at(-1)?.line === line + 1 || (hasSkippedSymbol && fault !== "InvalidSymbol");
        hasSkippedSymbol ||= fault === "InvalidSymbol";
        if (!isFollowOn) {
          problems.push({
            file,
            ...positionAt(line, character),
            field: "",
            message: describeSyntax(fault, text.slice(offset, offset + length)),
          });
        }
        syntaxErrors++;
        if (syntaxErrors >= MOST_SYNTAX_ERRORS) {
          throw new TimelineError(problems);
        }
      },
    },
    JSON_OPTIONS,
  );
  if (syntaxErrors > 0) {
    throw new TimelineError(problems);
  }

  const find = createLocator(text);
  return {
    value: root[0],
    problems,
    locate: (path) => ({ file, ...find(path), field: formatPath(path) }),
  };
}
