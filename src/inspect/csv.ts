type Cell = string | number | boolean | null;

function cellOf(value: Cell): string {
  if (typeof value !== "string") {
    return String(value ?? "");
  }
  // A spreadsheet runs a cell that begins with one of these as a formula.
  const inert = /^[=+\-@\t\r]/.test(value) ? `'${value}` : value;
  return /[",\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

/** Nested data as named cells. A triple's parts are r, g, b in a colour, and otherwise x, y, z. */
function flatten(value: unknown, name: string, into: Map<string, Cell>): Map<string, Cell> {
  if (typeof value !== "object" || value === null) {
    return into.set(name, value as Cell);
  }
  const parts =
    Array.isArray(value) && typeof value[0] === "number"
      ? /(color|albedo|emission)$/i.test(name)
        ? "rgb"
        : "xyz"
      : undefined;
  Object.entries(value).forEach(([field, part], i) =>
    flatten(part, name ? `${name}.${parts?.[i] ?? field}` : field, into),
  );
  return into;
}

/** Records as the lines of a CSV file. The first record decides the columns. */
export function* csvLines(records: Iterable<object>): Generator<string> {
  let columns: string[] | undefined;
  for (const record of records) {
    const cells = flatten(record, "", new Map());
    if (!columns) {
      yield `${(columns = [...cells.keys()]).map(cellOf).join(",")}\n`;
    }
    yield `${columns.map((name) => cellOf(cells.get(name) ?? null)).join(",")}\n`;
  }
}
