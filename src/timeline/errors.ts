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

function formatStep(step: Path[number], index: number): string {
  if (typeof step === "number") {
    return `[${step}]`;
  }
  return index === 0 ? step : `.${step}`;
}

export const formatPath = (path: Path): string => path.map(formatStep).join("");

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
  const MOST_CHOICES = 24;
  const MOST_COMPARED_CHARACTERS = 64;

  const names = [...known];
  const typed = word.slice(0, MOST_COMPARED_CHARACTERS).toLowerCase();
  let best: string | undefined;
  // A near miss is within two edits, or a third of the word if that is more.
  let bestDistance = Math.max(2, typed.length / 3) + 0.5;
  for (const name of names) {
    const edits = distance(typed, name.toLowerCase());
    if (edits < bestDistance) {
      best = name;
      bestDistance = edits;
    }
  }
  best ??= names.find((name) => typed.length > 2 && name.toLowerCase().includes(typed));
  if (best !== undefined) {
    return `Did you mean "${best}"?`;
  }
  if (names.length === 0) {
    return "There are none.";
  }
  const choices = names.slice(0, MOST_CHOICES).join(", ");
  return `Choose from ${choices}${names.length > MOST_CHOICES ? " and more" : ""}.`;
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
  const MOST_QUOTED_CHARACTERS = 60;

  const text = typeof value === "number" ? String(value) : jsonOf(value);
  const isTooLong = text.length > MOST_QUOTED_CHARACTERS;
  return isTooLong ? `${text.slice(0, MOST_QUOTED_CHARACTERS - "...".length)}...` : text;
}

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);
