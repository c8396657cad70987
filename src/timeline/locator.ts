import { visit } from "jsonc-parser";
import type { Path } from "./errors.js";

export interface Position {
  line: number;
  column: number;
}

export const JSON_OPTIONS = { allowTrailingComma: true };

/** A value in the text. A property's position is that of its name. */
interface Spot extends Position {
  /**
   * For an object or a list: where it begins and ends, and its members once they have been looked
   * for.
   */
  opening?: Position & { from: number; to: number };
  members?: Map<string | number, Spot>;
}

/**
 * What stands directly in an object or a list. Nothing deeper is noted, so a fault in a large file
 * is found quickly.
 */
function membersOf(
  text: string,
  { from, to, line: firstLine, column: firstColumn }: NonNullable<Spot["opening"]>,
  depth = -1,
): NonNullable<Spot["members"]> {
  const members: Spot["members"] = new Map();
  const at = (line: number, character: number): Position => ({
    line: firstLine + line,
    column: character + (line === 0 ? firstColumn : 1),
  });
  let last: Spot;
  let isObject = false;
  const note = (line: number, character: number): Spot => {
    if (!isObject) {
      members.set(members.size, (last = at(line, character)));
    }
    return last;
  };
  const begin = (offset: number, _length: number, line: number, character: number): void => {
    if (depth++ === 0) {
      note(line, character).opening = { ...at(line, character), from: from + offset, to };
    }
  };
  const end = (offset: number): void => {
    if (--depth === 0) {
      last.opening!.to = from + offset + 1;
    }
  };
  visit(
    text.slice(from, to),
    {
      onObjectBegin: begin,
      onArrayBegin: begin,
      onObjectEnd: end,
      onArrayEnd: end,
      onLiteralValue(_value, _offset, _length, line, character) {
        if (depth === 0) {
          note(line, character);
        }
      },
      onObjectProperty(name, _offset, _length, line, character) {
        if (depth > 0) {
          return;
        }
        isObject = true;
        members.set(name, (last = at(line, character)));
      },
    },
    JSON_OPTIONS,
  );
  return members;
}

/** Returns the function that finds where a path, or as much of it as the text has, was written. */
export function createLocator(text: string): (path: Path) => Position | undefined {
  let top: Spot | undefined;
  return (path) => {
    let spot = (top ??= membersOf(text, { line: 1, column: 1, from: 0, to: text.length }, 0).get(
      0,
    ));
    for (const step of path) {
      const member: Spot | undefined =
        spot?.opening && (spot.members ??= membersOf(text, spot.opening)).get(step);
      if (!member) {
        break;
      }
      spot = member;
    }
    return spot && { line: spot.line, column: spot.column };
  };
}
