import { parseColor } from "./color.js";
import { quote } from "./errors.js";
import { LIMITS } from "./limits.js";
import type { ChannelSpec } from "./spec.js";

const DATE =
  /^(\d{4})-(\d\d)-(\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?))?\s*(Z|[+-]\d\d(?::?\d\d)?)?$/i;

/** Milliseconds since 1970. */
function parseDate(written: unknown): number {
  const match = typeof written === "string" ? DATE.exec(written.trim()) : null;
  const [, year, month, day, clock, zone] = match ?? [];
  if (year !== undefined && zone === undefined) {
    const example = `${year}-${month}-${day}T${clock ?? "12:00"}`;
    throw new RangeError(
      `${quote(written)} has no UTC offset, so it is a different moment in each time zone. ` +
        `Write "${example}Z" or "${example}+01:00".`,
    );
  }
  // Date.parse wants an offset as +hh:mm.
  const offset = zone
    ?.toUpperCase()
    .replace(/^([+-]\d\d):?(\d\d)?$/, (_, hours: string, minutes = "00") => `${hours}:${minutes}`);
  const ms = Date.parse(`${year}-${month}-${day}T${clock}${offset}`);
  // Date.parse takes 30 February for 2 March.
  if (Number.isNaN(ms) || new Date(`${year}-${month}-${day}`).getUTCDate() !== Number(day)) {
    throw new RangeError(
      `${quote(written)} is not a date. Write one such as "2026-01-03T12:00:00+01:00".`,
    );
  }
  return ms;
}

function parseNumber(
  written: unknown,
  { min = -LIMITS.magnitude, max = LIMITS.magnitude }: ChannelSpec,
): number {
  if (typeof written !== "number" || Number.isNaN(written)) {
    const isQuoted =
      typeof written === "string" && written.trim() !== "" && !Number.isNaN(Number(written));
    throw new RangeError(
      `${quote(written)} is not a number.${isQuoted ? " Remove the quotes." : ""}`,
    );
  }
  if (written < min) {
    const rule = min === 0 ? "it cannot be negative" : `the least is ${min}`;
    throw new RangeError(`${written} is too low: ${rule}.`);
  }
  if (written > max) {
    throw new RangeError(`${written} is too high: the most is ${max}.`);
  }
  return written;
}

/** One written value as the numbers that a track holds. Throws a RangeError. */
export function parseValue(written: unknown, spec: ChannelSpec): number[] {
  switch (spec.kind) {
    case "number":
      return [parseNumber(written, spec)];
    case "color":
      return parseColor(written, spec.max);
    case "date":
      return [parseDate(written)];
    case "flag":
      if (typeof written === "boolean") {
        return [written ? 1 : 0];
      }
      throw new RangeError(`${quote(written)} is neither true nor false.`);
    case "vector":
      if (Array.isArray(written) && written.length === 3) {
        return written.map((part) => parseNumber(part, spec));
      }
      throw new RangeError(`${quote(written)} is not a vector. Write [x, y, z].`);
  }
}
