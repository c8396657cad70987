import * as z from "zod/mini";
import type { Finding } from "./compiler.js";
import { quote, suggest } from "./errors.js";
import {
  isLeaf,
  type ChannelSpec,
  type GroupInput,
  type LabelSpec,
  type SpecGroup,
  type TimeInput,
} from "./spec.js";

/** What the JSON Schema and the reference page say of a schema node. */
export interface Note {
  doc?: string;
  /**
   * Set on a channel, which zod passes unread: the compiler gives better messages than a union
   * could.
   */
  spec?: ChannelSpec;
}

export const NOTES = new WeakMap<object, Note>();

/** Attaches a description. Use it on the node itself, inside any `z.optional`. */
export function doc<Schema extends z.ZodMiniType>(text: string, schema: Schema): Schema {
  NOTES.set(schema, { doc: text });
  return schema;
}

/** An object that refuses unknown keys, and offers the near miss. */
export function object<Shape extends z.core.$ZodLooseShape>(
  shape: Shape,
): z.ZodMiniObject<Shape, z.core.$strict> {
  // The message carries the known keys to `findingsOf`, which has no other way to learn them.
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys" ? Object.keys(shape).join(" ") : undefined,
  });
}

export const time = (text: string): z.ZodMiniType<TimeInput, TimeInput> =>
  doc(text, z.union([z.number(), z.string()]));

type Fields<Group> = {
  -readonly [Name in keyof Group]: z.ZodMiniOptional<
    z.ZodMiniType<GroupInput<Group>[Name], GroupInput<Group>[Name]>
  >;
};

function leaf(spec: ChannelSpec | LabelSpec): z.ZodMiniType {
  if (spec.kind === "label") {
    return doc(
      spec.default ? `${spec.doc} Default: "${spec.default}".` : spec.doc,
      spec.choices ? z.enum([...spec.choices, "auto"]) : z.string(),
    );
  }
  const schema = z.unknown();
  NOTES.set(schema, { doc: spec.doc, spec });
  return schema;
}

/** A group's channels as optional fields, to spread into `object`. */
export function fields<Group extends SpecGroup>(group: Group): Fields<Group> {
  const entries = Object.entries(group).map(([name, node]) => [
    name,
    z.optional(isLeaf(node) ? leaf(node) : object(fields(node))),
  ]);
  return Object.fromEntries(entries) as Fields<Group>;
}

const TYPE_WORDS: Record<string, string> = {
  object: "an object",
  record: "an object",
  array: "a list",
  tuple: "a list",
  string: "text in quotes",
  boolean: "true or false",
  number: "a number",
  int: "a whole number",
};

function describe(issue: z.core.$ZodIssue): string {
  const written = quote(issue.input);
  if (issue.input === undefined) {
    return "This is required.";
  }
  switch (issue.code) {
    case "invalid_type":
      return `${written} should be ${TYPE_WORDS[issue.expected] ?? issue.expected}.`;
    case "invalid_value": {
      const word = typeof issue.input === "string" ? issue.input : written;
      return `${written} is not known. ${suggest(word, issue.values.map(String))}`;
    }
    case "too_small":
      if (typeof issue.input !== "number") {
        return `This is too short: the least is ${issue.minimum}.`;
      }
      return (
        `${written} is too low: ` +
        `it must be ${issue.inclusive ? "at least" : "above"} ${issue.minimum}.`
      );
    case "too_big":
      return typeof issue.input === "number"
        ? `${written} is too high: the most is ${issue.maximum}.`
        : `This is too long: the most is ${issue.maximum}.`;
    case "custom":
      return issue.message;
    default:
      return `${written} is not a form that this field takes.`;
  }
}

/** The branch of a union that the writer meant: the only one whose type the value has. */
function meantBranch(branches: z.core.$ZodIssue[][]): z.core.$ZodIssue[] | undefined {
  const fitting = branches.filter(
    (issues) => !issues.some((issue) => issue.path.length === 0 && issue.code === "invalid_type"),
  );
  return fitting.toSorted((a, b) => a.length - b.length)[0];
}

function findingsOf(issues: readonly z.core.$ZodIssue[], prefix: Finding["path"]): Finding[] {
  return issues.flatMap((issue): Finding[] => {
    const path = [...prefix, ...(issue.path as Finding["path"])];
    if (issue.code === "unrecognized_keys") {
      const known = issue.message.split(" ");
      return issue.keys.map((key) => ({
        path: [...path, key],
        message: `Unknown key "${key}". ${suggest(key, known)}`,
      }));
    }
    const branch = issue.code === "invalid_union" && meantBranch(issue.errors);
    return branch ? findingsOf(branch, path) : [{ path, message: describe(issue) }];
  });
}

/** Everything about `document` that does not fit `schema`. */
export function checkShape(schema: z.ZodMiniType, document: unknown): Finding[] {
  const { error } = z.safeParse(schema, document, { reportInput: true });
  return findingsOf(error?.issues ?? [], []);
}
