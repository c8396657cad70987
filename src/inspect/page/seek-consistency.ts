// Whether a frame is the same however it is reached, and if not, why.
import type { Stage } from "../../director/stage.js";
import { runWhenLoaded, type LoadedProject } from "../../server/page/loaded-project.js";
import { frameAt, secondsAt } from "../../time/rate.js";
import type { Cause, SeekFault } from "../gates/seek-consistency.js";

/** Long enough for a wall clock, or a sum of dt, to move something by a pixel. */
const PAUSE_MS = 150;
const LONG_DT = 1.37;

const pause = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, PAUSE_MS));

const lastSecond = ({ Sky }: LoadedProject): number =>
  secondsAt(Sky.timeline.frameCount - 1, Sky.timeline.fps);

/** A hash of the canvas, which must have been drawn in this task. */
export async function fingerprint({ display }: LoadedProject): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", display.read().data);
  return new Uint32Array(digest).join("-");
}

/**
 * Ticks stages as a host's own loop would. The director's dt would not do: its steps always add up
 * to t.
 */
async function tick(
  { Sky }: LoadedProject,
  stages: readonly Stage[],
  t: number,
  dt: number,
): Promise<void> {
  for (const stage of stages) {
    await stage.prepare?.(t);
    stage.tick(t, dt, frameAt(t, Sky.timeline.fps));
  }
}

async function drawAndHash(project: LoadedProject, t: number): Promise<string> {
  await runWhenLoaded(project, t, project.director.draw);
  return fingerprint(project);
}

/** Reaches `t` by way of the film's end and its start, and then by playing the frames before it. */
export async function drawByDetour(project: LoadedProject, t: number): Promise<string> {
  const { director, stages, Sky } = project;
  const frameS = secondsAt(1, Sky.timeline.fps);
  const detour = [lastSecond(project), 0, t - 2 * frameS, t - frameS].map((second) =>
    Math.max(0, second),
  );
  for (const second of detour) {
    await director.prepare(second);
    director.stage(second);
    await tick(project, stages, second, LONG_DT / 4);
  }
  return drawAndHash(project, t);
}

/**
 * Whether `run` calls `Math.random` or a clock. three calls the first for each new object's id, so
 * this explains a fault and never finds one.
 */
function findImpureCall(run: () => void): Cause | undefined {
  let firstCalled: Cause | undefined;

  /** Returns the function that takes the spy away. */
  function spyOn<Owner extends object>(owner: Owner, name: keyof Owner, cause: Cause): () => void {
    const real = owner[name] as () => number;
    function spy(): number {
      if (!new Error().stack!.includes("generateUUID")) {
        firstCalled ??= cause;
      }
      return real.call(owner);
    }
    Reflect.set(owner, name, spy);
    return () => Reflect.set(owner, name, real);
  }

  const removers = [
    spyOn(Math, "random", "random"),
    spyOn(Date, "now", "clock"),
    spyOn(performance, "now", "clock"),
  ];
  try {
    run();
  } finally {
    for (const remove of removers) {
      remove();
    }
  }
  return firstCalled;
}

/**
 * Finds what makes second `t` differ, by disturbing one stage at a time. The project must be newly
 * loaded.
 */
export async function findSeekFaults(
  project: LoadedProject,
  t: number,
): Promise<{ first: string; faults: SeekFault[] }> {
  const { director, stages, Sky, lens } = project;
  const first = await drawAndHash(project, t);
  let latest = first;
  /**
   * The sound stages after the one being tried. They run again, since they may show what it set.
   */
  const laterStages: Stage[] = [];

  async function frameChangesAfter(disturb: () => Promise<void>): Promise<boolean> {
    const before = latest;
    await disturb();
    await tick(project, laterStages, t, 0);
    Sky.tick(t);
    lens.tick(t);
    latest = await fingerprint(project);
    return latest !== before;
  }

  async function findCause(stage: Stage): Promise<Cause | undefined> {
    async function tickAgain(): Promise<void> {
      await pause();
      await tick(project, [stage], t, 0);
    }
    async function detour(): Promise<void> {
      for (const second of [lastSecond(project), 0, t]) {
        await tick(project, [stage], second, 0);
      }
    }
    if ((await frameChangesAfter(tickAgain)) || (await frameChangesAfter(tickAgain))) {
      return findImpureCall(() => stage.tick(t, 0, director.frame)) ?? "count";
    }
    if (await frameChangesAfter(() => tick(project, [stage], t, LONG_DT))) {
      return "dt";
    }
    if (await frameChangesAfter(detour)) {
      return "memory";
    }
    return undefined;
  }

  if (await frameChangesAfter(pause)) {
    return { first, faults: [{ cause: "drawing" }] };
  }
  const faults: SeekFault[] = [];
  for (const [index, stage] of [...stages.entries()].toReversed()) {
    const cause = await findCause(stage);
    if (cause) {
      faults.unshift({ stage: stage.name ?? `stage ${index + 1}`, cause });
      // Naming the cause ticked the stage once more.
      await frameChangesAfter(pause);
    } else {
      laterStages.unshift(stage);
    }
  }
  return { first, faults };
}
