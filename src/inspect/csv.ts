type Cell = string | number | boolean | null;

function formatCell(value: Cell): string {
  if (typeof value !== "string") {
    return String(value ?? "");
  }
  // A spreadsheet runs a cell that begins with one of these as a formula.
  const inert = /^[=+\-@\t\r]/.test(value) ? `'${value}` : value;
  return /[",\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

const formatLine = (cells: readonly Cell[]): string => `${cells.map(formatCell).join(",")}\n`;

/** The letters that name a triple's parts. Any other value keeps its own field names. */
function componentLetters(value: object, name: string): string | undefined {
  if (!Array.isArray(value) || typeof value[0] !== "number") {
    return undefined;
  }
  return /(color|albedo|emission)$/i.test(name) ? "rgb" : "xyz";
}

/** Adds nested data to `cells`, under dotted names such as `key.color.r`. */
function flatten(value: unknown, name: string, cells: Map<string, Cell>): void {
  if (typeof value !== "object" || value === null) {
    cells.set(name, value as Cell);
    return;
  }
  const letters = componentLetters(value, name);
  Object.entries(value).forEach(([field, part], i) => {
    const partName = name ? `${name}.${letters?.[i] ?? field}` : field;
    flatten(part, partName, cells);
  });
}

/** Records as the lines of a CSV file. The first record decides the columns. */
export function* csvLines(records: Iterable<object>): Generator<string> {
  let columns: string[] | undefined;
  for (const record of records) {
    const cells = new Map<string, Cell>();
    flatten(record, "", cells);
    if (!columns) {
      columns = [...cells.keys()];
      yield formatLine(columns);
    }
    yield formatLine(columns.map((name) => cells.get(name) ?? null));
  }
}
