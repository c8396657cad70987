// What `check` and `sheet` call from Node.
import {
  loadInPage,
  runWhenLoaded,
  type LoadedProject,
  type LoadOptions,
} from "../../server/page/loaded-project.js";
import { FrameReader } from "./frame-reader.js";
import { inspectFrame } from "./frame.js";
import * as seeking from "./seek-consistency.js";
import { ContactSheet } from "./sheet.js";

let project: LoadedProject;
let reader: FrameReader;
let sheet: ContactSheet;

export async function open(options: LoadOptions): Promise<void> {
  project = await loadInPage(options);
  reader = new FrameReader(project);
}

/** Draws second `t`, and reads it before the browser can clear the canvas. */
async function drawAndRead<Result>(
  t: number,
  read: () => Result | Promise<Result>,
): Promise<Result> {
  await runWhenLoaded(project, t, project.director.draw);
  return read();
}

export function fingerprint(t: number): Promise<string> {
  return drawAndRead(t, () => seeking.fingerprint(project));
}

export function inspect(
  t: number,
): Promise<ReturnType<typeof inspectFrame> & { fingerprint: string }> {
  return drawAndRead(t, async () => {
    const hashing = seeking.fingerprint(project);
    return { ...inspectFrame(reader, t), fingerprint: await hashing };
  });
}

export function drawByDetour(t: number): Promise<string> {
  return seeking.drawByDetour(project, t);
}

export function findSeekFaults(t: number): ReturnType<typeof seeking.findSeekFaults> {
  return seeking.findSeekFaults(project, t);
}

export function beginSheet(columns: number, rows: number): void {
  sheet = new ContactSheet(project, columns, rows);
}

export function addToSheet(t: number): Promise<void> {
  return drawAndRead(t, () => sheet.add(t));
}

export function encodeSheet(type: string): string {
  return sheet.encode(type);
}
