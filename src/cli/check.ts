import type { Command } from "commander";
import { checkFilm, type CheckResult } from "../inspect/check.js";
import { countFindings, findingsText } from "../inspect/findings.js";
import { clamp } from "../model/math.js";
import { messageOf, TimelineError } from "../timeline/errors.js";
import type { Timeline } from "../timeline/timeline.js";
import {
  chosenTimes,
  inspectionOptions,
  withInspectionPage,
  type InspectionFlags,
} from "./inspection.js";
import { chooseTimeline, timelineArgument } from "./options.js";
import { showPercentDone } from "./progress.js";

interface Flags extends InspectionFlags {
  json?: boolean;
  strict?: boolean;
  frames: boolean;
}

// By default a frame is checked every few seconds, within these bounds. A film with many cuts gets
// more, up to the last.
const SECONDS_PER_FRAME = 3;
const MIN_WANTED_FRAMES = 3;
const MAX_WANTED_FRAMES = 24;
const MAX_DEFAULT_FRAMES = 96;

const NOTHING_CHECKED: CheckResult = { findings: [], frames: [] };

function timesToCheck(timeline: Timeline, flags: Flags): number[] {
  const byDuration = Math.round(timeline.duration / SECONDS_PER_FRAME);
  const wanted = clamp(byDuration, MIN_WANTED_FRAMES, MAX_WANTED_FRAMES);
  const times = chosenTimes(timeline, flags, { wanted, most: MAX_DEFAULT_FRAMES });
  // The film's first frame is where a late environment shows.
  const addsFirstFrame = (flags.at ?? flags.from ?? flags.count) === undefined;
  return addsFirstFrame ? [...new Set([0, ...times])] : times;
}

async function loadAndCheck(path: string, flags: Flags): Promise<CheckResult> {
  const { loadProject } = await import("../server/project.js");
  const project = await loadProject(path);
  if (!flags.frames) {
    return NOTHING_CHECKED;
  }
  const { timeline } = project;
  const times = timesToCheck(timeline, flags);
  return withInspectionPage(project, flags, (session) =>
    checkFilm(session, timeline, {
      ...flags.size,
      quality: flags.quality,
      times,
      onProgress: showPercentDone,
    }),
  );
}

async function check(timelinePath: string | undefined, flags: Flags): Promise<void> {
  const path = chooseTimeline(timelinePath);
  function printJson(ok: boolean, problems: readonly object[], result: CheckResult): void {
    const output = { ok, timeline: path, ...countFindings(result.findings), problems, ...result };
    console.log(JSON.stringify(output, null, 2));
  }
  const result = await loadAndCheck(path, flags).catch((error: unknown) => {
    if (flags.json) {
      const problems =
        error instanceof TimelineError ? error.problems : [{ message: messageOf(error) }];
      printJson(false, problems, NOTHING_CHECKED);
    }
    throw error;
  });
  const { errors, warnings } = countFindings(result.findings);
  const ok = errors === 0 && !(flags.strict && warnings > 0);
  if (flags.json) {
    printJson(ok, [], result);
  } else {
    console.log(flags.frames ? findingsText(result) : `${path} is valid.`);
  }
  if (!ok) {
    process.exitCode = 1;
  }
}

export function addCheck(program: Command): void {
  const command = program
    .command("check")
    .description("validate the timeline, then run the frame gates on sampled frames")
    .addArgument(timelineArgument());
  for (const option of inspectionOptions("384x216")) {
    command.addOption(option);
  }
  command
    .option("--json", "print JSON")
    .option("--strict", "fail on a warning too")
    .option("--no-frames", "only validate, which needs no browser")
    .action(check);
}
