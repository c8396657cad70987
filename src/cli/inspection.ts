import { Option } from "commander";
import type * as Page from "../inspect/page/main.js";
import { sampleTimes } from "../inspect/samples.js";
import type { Size } from "../render/size.js";
import type { Quality } from "../rig/part.js";
import type { Project } from "../server/project.js";
import type { PageSession } from "../server/page-session.js";
import { frameAt, secondsAt } from "../time/rate.js";
import type { Timeline } from "../timeline/timeline.js";
import { onInterrupt } from "./interrupt.js";
import { aWholeNumber, browserOption, qualityOption, sizeOption } from "./options.js";
import {
  aList,
  fromOption,
  stepsOf,
  timeInFilm,
  toOption,
  windowOf,
  type WindowFlags,
} from "./times.js";

// What `check` and `sheet` share: a choice of frames, and a browser that draws them.

export interface InspectionFlags extends WindowFlags {
  at?: string[];
  every?: string;
  count?: number;
  size: Size;
  quality: Quality;
  browser?: string;
}

const MOST_FRAMES = 10_000;

export const inspectionOptions = (usualSize: string): Option[] => [
  new Option("--at <times>", "these times, such as 12,FLASH+2")
    .argParser(aList)
    .conflicts(["from", "to", "every", "count"]),
  fromOption(),
  toOption(),
  new Option("--count <frames>", "how many frames (default: at least one for each act and shot)")
    .argParser(aWholeNumber(1, MOST_FRAMES))
    .conflicts("every"),
  new Option("--every <time>", "an even step, such as 2 or 12f"),
  sizeOption(usualSize),
  qualityOption(),
  browserOption(),
];

/**
 * The seconds of the chosen frames, ascending. With no choice there are about `wanted`, and at most
 * `most`.
 */
export function chosenTimes(
  timeline: Timeline,
  flags: InspectionFlags,
  wanted: number,
  most: number,
): number[] {
  const { fps, frameCount } = timeline;
  const window = windowOf(timeline, flags);
  const stepped =
    flags.every === undefined ? undefined : stepsOf(timeline, window, flags.every, MOST_FRAMES);
  const times =
    flags.at?.map((written) => timeInFilm(timeline, "--at", written)) ??
    stepped ??
    sampleTimes(timeline, window, flags.count ?? wanted, flags.count ?? most);
  return [
    ...new Set(times.map((t) => secondsAt(Math.min(frameAt(t, fps), frameCount - 1), fps))),
  ].sort((a, b) => a - b);
}

/** A counter on a terminal, and nothing in a log. */
export function showCount(done: number, total: number): void {
  if (process.stderr.isTTY) {
    process.stderr.write(`\r${done < total ? `${Math.floor((100 * done) / total)}%` : ""}\x1b[K`);
  }
}

export async function withInspectionPage<Result>(
  project: Project,
  { browser }: InspectionFlags,
  work: (session: PageSession<typeof Page>) => Promise<Result>,
): Promise<Result> {
  const { openPageSession } = await import("../server/page-session.js");
  const said = new Set<string>();
  const session = await openPageSession<typeof Page>({
    project,
    page: "inspect",
    browser,
    onWarning: (text) => said.has(text) || (said.add(text), console.error(text)),
  });
  const stopped = new Promise<never>((_, reject) =>
    onInterrupt(() => reject(new Error("Stopped."))),
  );
  try {
    console.error(`Back end: ${session.backend.kind} (${session.backend.renderer})`);
    return await Promise.race([work(session), stopped]);
  } finally {
    showCount(1, 1);
    await session.close();
  }
}
