import { Option } from "commander";
import type * as Page from "../inspect/page/main.js";
import { sampleTimes } from "../inspect/samples.js";
import type { Size } from "../render/size.js";
import type { Quality } from "../rig/quality.js";
import type { Project } from "../server/project.js";
import type { PageSession } from "../server/page-session.js";
import { frameAt, secondsAt } from "../time/rate.js";
import type { Timeline } from "../timeline/timeline.js";
import { onInterrupt } from "./interrupt.js";
import {
  browserOption,
  parseList,
  qualityOption,
  sizeOption,
  wholeNumberParser,
} from "./options.js";
import { clearStatusLine } from "./progress.js";
import {
  fromOption,
  steppedTimes,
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

export const inspectionOptions = (defaultSize: string): Option[] => [
  new Option("--at <times>", "these times, such as 12,FLASH+2")
    .argParser(parseList)
    .conflicts(["from", "to", "every", "count"]),
  fromOption(),
  toOption(),
  new Option("--count <frames>", "how many frames (default: at least one for each act and shot)")
    .argParser(wholeNumberParser(1, MOST_FRAMES))
    .conflicts("every"),
  new Option("--every <time>", "an even step, such as 2 or 12f"),
  sizeOption(defaultSize),
  qualityOption(),
  browserOption(),
];

/** How many frames to take when the flags choose none: about `wanted`, and at most `most`. */
interface DefaultCount {
  wanted: number;
  most: number;
}

function requestedTimes(
  timeline: Timeline,
  flags: InspectionFlags,
  { wanted, most }: DefaultCount,
): number[] {
  if (flags.at) {
    return flags.at.map((written) => timeInFilm(timeline, "--at", written));
  }
  const window = windowOf(timeline, flags);
  if (flags.every !== undefined) {
    return steppedTimes(timeline, window, flags.every, MOST_FRAMES);
  }
  return sampleTimes(timeline, window, flags.count ?? wanted, flags.count ?? most);
}

/** The seconds at which the chosen frames begin, ascending and each once. */
export function chosenTimes(
  timeline: Timeline,
  flags: InspectionFlags,
  defaultCount: DefaultCount,
): number[] {
  const { fps, frameCount } = timeline;
  const times = requestedTimes(timeline, flags, defaultCount);
  const frames = new Set(times.map((t) => Math.min(frameAt(t, fps), frameCount - 1)));
  return [...frames].sort((a, b) => a - b).map((frame) => secondsAt(frame, fps));
}

export async function withInspectionPage<Result>(
  project: Project,
  { browser }: InspectionFlags,
  work: (session: PageSession<typeof Page>) => Promise<Result>,
): Promise<Result> {
  const { openPageSession } = await import("../server/page-session.js");
  const warnings = new Set<string>();
  function warnOnce(text: string): void {
    if (!warnings.has(text)) {
      warnings.add(text);
      console.error(text);
    }
  }
  const session = await openPageSession<typeof Page>({
    project,
    page: "inspect",
    browser,
    onWarning: warnOnce,
  });
  const stopped = new Promise<never>((_, reject) =>
    onInterrupt(() => reject(new Error("Stopped."))),
  );
  try {
    console.error(`Back end: ${session.backend.kind} (${session.backend.renderer})`);
    return await Promise.race([work(session), stopped]);
  } finally {
    clearStatusLine();
    await session.close();
  }
}
