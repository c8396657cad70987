import type { Size } from "../render/size.js";
import type { Quality } from "../rig/part.js";
import type { PageSession } from "../server/page-session.js";
import { frameAt } from "../time/rate.js";
import { timecodeOf } from "../time/timecode.js";
import type { Timeline } from "../timeline/timeline.js";
import type { Verdict } from "./gates/gate.js";
import { judgeSeekConsistency, type Culprit } from "./gates/seek-consistency.js";
import type { Measures } from "./page/frame.js";
import type * as Page from "./page/main.js";

export interface Finding extends Verdict {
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

const waiverOf = ({ waivers }: Timeline, gate: string, t: number): string | undefined =>
  waivers.find((each) => each.gate === gate && each.start <= t && t < each.end)?.reason;

/** Runs every gate over some seconds of a film. */
export async function checkFilm(
  session: PageSession<typeof Page>,
  timeline: Timeline,
  { times, onProgress, ...look }: CheckOptions,
): Promise<CheckResult> {
  const result: CheckResult = { findings: [], frames: [] };
  const note = (t: number, verdicts: Verdict[]): void => {
    const frame = frameAt(t, timeline.fps);
    result.findings.push(
      ...verdicts.map((verdict) => ({
        t,
        frame,
        timecode: timecodeOf(frame, timeline.fps),
        ...verdict,
        waived: waiverOf(timeline, verdict.gate, t),
      })),
    );
  };
  /** A new page, so that nothing a scene module holds outside its function is carried over. */
  const startAfresh = async (): Promise<void> => {
    await session.page.reload({ timeout: 0 });
    await session.call("open", look);
  };

  async function trace(t: number): Promise<Culprit[]> {
    await startAfresh();
    const { first, culprits } = await session.call("findCulprits", t);
    if (culprits.length > 0) {
      return culprits;
    }
    await startAfresh();
    return [{ cause: (await session.call("fingerprint", t)) === first ? "unknown" : "setup" }];
  }

  await session.call("open", look);
  const fingerprints = new Map<number, string>();
  for (const [i, t] of times.entries()) {
    onProgress(i, 2 * times.length);
    const { measures, verdicts, fingerprint } = await session.call("inspect", t);
    fingerprints.set(t, fingerprint);
    result.frames.push({ t, ...measures });
    note(t, verdicts);
  }

  await startAfresh();
  const differing: number[] = [];
  for (const [i, t] of times.toReversed().entries()) {
    onProgress(times.length + i, 2 * times.length);
    if ((await session.call("drawByDetour", t)) !== fingerprints.get(t)) {
      differing.unshift(t);
    }
  }

  // The first, the middle and the last are traced, of those that are not waived if there are any.
  // Each culprit is named once.
  const pressing = differing.filter(
    (t) => waiverOf(timeline, "not_deterministic", t) === undefined,
  );
  const suspect = pressing.length > 0 ? pressing : differing.slice(0, 1);
  const traced = new Set(
    suspect.length > 0
      ? Array.from(
          { length: MOST_TRACED },
          (_, i) => suspect[Math.round((i * (suspect.length - 1)) / (MOST_TRACED - 1))],
        )
      : [],
  );
  const named = new Map<string, [number, Culprit]>();
  for (const t of traced) {
    for (const culprit of await trace(t)) {
      if (!named.has(culprit.stage ?? culprit.cause))
        named.set(culprit.stage ?? culprit.cause, [t, culprit]);
    }
  }
  if (named.size > 1) {
    named.delete("unknown");
  }
  for (const [t, culprit] of named.values()) {
    note(t, judgeSeekConsistency(culprit, timeline.scene));
  }

  result.findings.sort((a, b) => a.t - b.t);
  return result;
}
