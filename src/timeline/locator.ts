import { visit } from "jsonc-parser";
import type { Path } from "./errors.js";

export interface Position {
  line: number;
  column: number;
}

export const JSON_OPTIONS = { allowTrailingComma: true };

/** An object or a list: its position, and its offsets in the text. */
interface Container extends Position {
  from: number;
  to: number;
}

/** A value in the text. A property's position is that of its name. */
interface Entry extends Position {
  container?: Container;
  /** Found when they are first needed. */
  members?: Members;
}

type Members = Map<string | number, Entry>;

/**
 * What stands directly in an object or a list. Nothing deeper is noted, so a fault in a large file
 * is found quickly. Members are at depth 0, so the container's own bracket opens at -1.
 */
function membersOf(text: string, container: Container, depth = -1): Members {
  const { from, to } = container;
  const members: Members = new Map();
  const positionAt = (line: number, character: number): Position => ({
    line: container.line + line,
    column: character + (line === 0 ? container.column : 1),
  });
  let current: Entry;
  let isObject = false;
  const addMember = (key: string | number, line: number, character: number): void => {
    current = positionAt(line, character);
    members.set(key, current);
  };
  // An object's member has been added already, at its name.
  const beginValue = (line: number, character: number): void => {
    if (!isObject) {
      addMember(members.size, line, character);
    }
  };
  const begin = (offset: number, _length: number, line: number, character: number): void => {
    if (depth === 0) {
      beginValue(line, character);
      current.container = { ...positionAt(line, character), from: from + offset, to };
    }
    depth++;
  };
  const end = (offset: number): void => {
    depth--;
    if (depth === 0) {
      current.container!.to = from + offset + 1;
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
          beginValue(line, character);
        }
      },
      onObjectProperty(name, _offset, _length, line, character) {
        if (depth === 0) {
          isObject = true;
          addMember(name, line, character);
        }
      },
    },
    JSON_OPTIONS,
  );
  return members;
}

/** Returns the function that finds where a path, or as much of it as the text has, was written. */
export function createLocator(text: string): (path: Path) => Position | undefined {
  // The text is read as a list with no brackets, whose one member is the root.
  const wholeText = { line: 1, column: 1, from: 0, to: text.length };
  let root: Entry | undefined;
  return (path) => {
    root ??= membersOf(text, wholeText, 0).get(0);
    let entry = root;
    for (const step of path) {
      if (!entry?.container) {
        break;
      }
      entry.members ??= membersOf(text, entry.container);
      const member: Entry | undefined = entry.members.get(step);
      if (!member) {
        break;
      }
      entry = member;
    }
    return entry && { line: entry.line, column: entry.column };
  };
}
