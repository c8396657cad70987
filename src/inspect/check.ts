import type { Size } from "../render/size.js";
import type { Quality } from "../rig/quality.js";
import type { PageSession } from "../server/page-session.js";
import { frameAt } from "../time/rate.js";
import { timecodeOf } from "../time/timecode.js";
import type { Timeline } from "../timeline/timeline.js";
import type { GateProblem } from "./gates/gate.js";
import { checkSeekConsistency, type SeekFault } from "./gates/seek-consistency.js";
import type { Measures } from "./page/frame.js";
import type * as Page from "./page/main.js";

export interface Finding extends GateProblem {
  t: number;
  frame: number;
  timecode: string;
  /** The reason of the waiver that excuses it. */
  waived?: string;
}

export interface CheckResult {
  findings: Finding[];
  frames: ({ t: number } & Measures)[];
}

export interface CheckOptions extends Size {
  quality: Quality;
  /** Ascending. */
  times: readonly number[];
  onProgress(this: void, done: number, total: number): void;
}

/** How many frames that differ are traced to their stage. Each costs a new page. */
const MOST_TRACED = 3;

/** Opens the film in a new page, so that no state of the scene's module is carried over. */
type Reload = () => Promise<void>;

/** The reason of the waiver that excuses a gate at `t`, if there is one. */
const waiverOf = ({ waivers }: Timeline, gate: string, t: number): string | undefined =>
  waivers.find((each) => each.gate === gate && each.start <= t && t < each.end)?.reason;

function findingsAt(timeline: Timeline, t: number, problems: readonly GateProblem[]): Finding[] {
  const frame = frameAt(t, timeline.fps);
  const timecode = timecodeOf(frame, timeline.fps);
  return problems.map((verdict) => ({
    t,
    frame,
    timecode,
    ...verdict,
    waived: waiverOf(timeline, verdict.gate, t),
  }));
}

/** The first, the middle and the last of those that are not waived; or the first, if all are. */
function timesToTrace(timeline: Timeline, differing: readonly number[]): number[] {
  const unwaived = differing.filter(
    (t) => waiverOf(timeline, "not_deterministic", t) === undefined,
  );
  if (unwaived.length === 0) {
    return differing.slice(0, 1);
  }
  const evenlySpread = Array.from({ length: MOST_TRACED }, (_, i) => {
    const index = Math.round((i * (unwaived.length - 1)) / (MOST_TRACED - 1));
    return unwaived[index];
  });
  return [...new Set(evenlySpread)];
}

/** Why the frame at `t` depends on how it is reached. */
async function traceFrame(
  session: PageSession<typeof Page>,
  reload: Reload,
  t: number,
): Promise<SeekFault[]> {
  await reload();
  const { first, faults } = await session.call("findSeekFaults", t);
  if (faults.length > 0) {
    return faults;
  }
  // No stage shows it. If two new pages disagree, the set is built differently each time.
  await reload();
  const second = await session.call("fingerprint", t);
  return [{ cause: second === first ? "unknown" : "setup" }];
}

/**
 * The findings for frames that differ when reached by seeking. Each stage or cause is named once.
 */
async function explainDifferences(
  session: PageSession<typeof Page>,
  reload: Reload,
  timeline: Timeline,
  differing: readonly number[],
): Promise<Finding[]> {
  const findingsBySource = new Map<string, Finding[]>();
  for (const t of timesToTrace(timeline, differing)) {
    for (const fault of await traceFrame(session, reload, t)) {
      const source = fault.stage ?? fault.cause;
      if (!findingsBySource.has(source)) {
        const problems = checkSeekConsistency(fault, timeline.scene);
        findingsBySource.set(source, findingsAt(timeline, t, problems));
      }
    }
  }
  if (findingsBySource.size > 1) {
    findingsBySource.delete("unknown");
  }
  return [...findingsBySource.values()].flat();
}

/** Runs every gate over some seconds of a film. */
export async function checkFilm(
  session: PageSession<typeof Page>,
  timeline: Timeline,
  { times, onProgress, ...loadOptions }: CheckOptions,
): Promise<CheckResult> {
  const findings: Finding[] = [];
  const frames: CheckResult["frames"] = [];
  const totalDraws = 2 * times.length;
  const reload: Reload = async () => {
    await session.page.reload({ timeout: 0 });
    await session.call("open", loadOptions);
  };

  // The first pass plays forwards, and runs the gates that need only one frame.
  await session.call("open", loadOptions);
  const fingerprints = new Map<number, string>();
  for (const [i, t] of times.entries()) {
    onProgress(i, totalDraws);
    const { measures, problems, fingerprint } = await session.call("inspect", t);
    fingerprints.set(t, fingerprint);
    frames.push({ t, ...measures });
    findings.push(...findingsAt(timeline, t, problems));
  }

  // The second pass seeks to the same frames in reverse order, and expects the same pixels.
  await reload();
  const differing: number[] = [];
  for (const [i, t] of times.toReversed().entries()) {
    onProgress(times.length + i, totalDraws);
    if ((await session.call("drawByDetour", t)) !== fingerprints.get(t)) {
      differing.unshift(t);
    }
  }
  findings.push(...(await explainDifferences(session, reload, timeline, differing)));

  findings.sort((a, b) => a.t - b.t);
  return { findings, frames };
}
