import { distance } from "fastest-levenshtein";

/** The way from a document's root to one value. */
export type Path = readonly (string | number)[];

/** Where something was written. A timeline given as an object has only the field. */
export interface Place {
  file?: string;
  line?: number;
  column?: number;
  field: string;
}

export interface Problem extends Place {
  message: string;
}

export const MOST_LISTED = 100;

export const formatPath = (path: Path): string =>
  path
    .map((step, i) => (typeof step === "number" ? `[${step}]` : i === 0 ? step : `.${step}`))
    .join("");

export const formatPosition = ({ file, line, column }: Place): string =>
  [file, line, column].filter((part) => part !== undefined).join(":");

const formatProblem = (problem: Problem): string =>
  [formatPosition(problem), problem.field, problem.message].filter(Boolean).join(": ");

/** Everything that is wrong with a timeline, one problem a line. */
export class TimelineError extends Error {
  override readonly name = "TimelineError";
  readonly problems: readonly Problem[];

  constructor(problems: readonly Problem[]) {
    const lines = problems.slice(0, MOST_LISTED).map(formatProblem);
    if (problems.length > MOST_LISTED) {
      lines.push(`and ${problems.length - MOST_LISTED} more.`);
    }
    super(lines.join("\n"));
    this.problems = problems;
  }
}

/** A sentence that offers the near miss among `known`, or else the first few of them. */
export function suggest(word: string, known: Iterable<string>): string {
  const names = [...known];
  const typed = word.slice(0, 64).toLowerCase();
  let best: string | undefined;
  let bestDistance = Math.max(2, typed.length / 3) + 0.5;
  for (const name of names) {
    const apart = distance(typed, name.toLowerCase());
    if (apart < bestDistance) {
      [best, bestDistance] = [name, apart];
    }
  }
  best ??= names.find((name) => typed.length > 2 && name.toLowerCase().includes(typed));
  if (best !== undefined) {
    return `Did you mean "${best}"?`;
  }
  if (names.length === 0) {
    return "There are none.";
  }
  return `Choose from ${names.slice(0, 24).join(", ")}${names.length > 24 ? " and more" : ""}.`;
}

function jsonOf(value: unknown): string {
  try {
    return JSON.stringify(value) ?? "nothing";
  } catch {
    // It holds itself, or a BigInt, or is nested past the stack.
    return "This value";
  }
}

/** A user's value as an error message quotes it. */
export function quote(value: unknown): string {
  const text = typeof value === "number" ? String(value) : jsonOf(value);
  return text.length > 60 ? `${text.slice(0, 57)}...` : text;
}

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);
