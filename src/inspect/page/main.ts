import { loadInPage, type LoadOptions } from "../../server/page/loaded-project.js";
import { Darkroom } from "./darkroom.js";
import { inspectFrame } from "./frame.js";
import * as roads from "./seek-consistency.js";
import { ContactSheet } from "./sheet.js";

// What `check` and `sheet` call from Node.

let darkroom: Darkroom;
let sheet: ContactSheet;

export async function open(options: LoadOptions): Promise<void> {
  darkroom = new Darkroom(await loadInPage(options));
}

/** Draws second `t`, and reads it before the browser can clear the canvas. */
async function drawn<Result>(t: number, read: () => Result | Promise<Result>): Promise<Result> {
  await darkroom.project.director.prepare(t);
  darkroom.project.director.draw(t);
  return read();
}

export const fingerprint = (t: number): Promise<string> =>
  drawn(t, () => roads.fingerprint(darkroom));

export const inspect = (
  t: number,
): Promise<ReturnType<typeof inspectFrame> & { fingerprint: string }> =>
  drawn(t, async () => {
    const print = roads.fingerprint(darkroom);
    return { ...inspectFrame(darkroom, t, darkroom.display()), fingerprint: await print };
  });

export const drawByDetour = (t: number): Promise<string> => roads.drawByDetour(darkroom, t);

export const findCulprits = (t: number): ReturnType<typeof roads.findCulprits> =>
  roads.findCulprits(darkroom, t);

export function beginSheet(columns: number, rows: number): void {
  sheet = new ContactSheet(darkroom.project, columns, rows);
}

export const addToSheet = (t: number): Promise<void> => drawn(t, () => sheet.add(t));

export const encodeSheet = (type: string): string => sheet.encode(type);
