import type { Command } from "commander";
import { checkFilm, type CheckResult } from "../inspect/check.js";
import { findingsText, tally } from "../inspect/findings.js";
import { clamp } from "../model/math.js";
import { messageOf, TimelineError } from "../timeline/errors.js";
import {
  chosenTimes,
  inspectionOptions,
  showCount,
  withInspectionPage,
  type InspectionFlags,
} from "./inspection.js";
import { chooseTimeline, timelineArgument } from "./options.js";

interface Flags extends InspectionFlags {
  json?: boolean;
  strict?: boolean;
  frames: boolean;
}

const SECONDS_A_SAMPLE = 3;

async function run(path: string, flags: Flags): Promise<CheckResult> {
  const { loadProject } = await import("../server/project.js");
  const project = await loadProject(path);
  if (!flags.frames) {
    return { findings: [], frames: [] };
  }
  const { timeline } = project;
  const chosen = chosenTimes(
    timeline,
    flags,
    clamp(Math.round(timeline.duration / SECONDS_A_SAMPLE), 3, 24),
    96,
  );
  // The film's first frame is where a late environment shows.
  const times =
    (flags.at ?? flags.from ?? flags.count) === undefined ? [...new Set([0, ...chosen])] : chosen;
  return withInspectionPage(project, flags, (session) =>
    checkFilm(session, timeline, {
      ...flags.size,
      quality: flags.quality,
      times,
      onProgress: showCount,
    }),
  );
}

async function check(given: string | undefined, flags: Flags): Promise<void> {
  const path = chooseTimeline(given);
  const printJson = (ok: boolean, problems: readonly object[], result: CheckResult): void =>
    console.log(
      JSON.stringify(
        { ok, timeline: path, ...tally(result.findings), problems, ...result },
        null,
        2,
      ),
    );
  const result = await run(path, flags).catch((error: unknown) => {
    if (flags.json) {
      printJson(
        false,
        error instanceof TimelineError ? error.problems : [{ message: messageOf(error) }],
        { findings: [], frames: [] },
      );
    }
    throw error;
  });
  const { errors, warnings } = tally(result.findings);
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
