import type { Stage } from "../../director/stage.js";
import { frameAt, secondsAt } from "../../time/rate.js";
import type { Cause, Culprit } from "../gates/seek-consistency.js";
import type { Darkroom } from "./darkroom.js";

/** Long enough for a wall clock, or a sum of dt, to move something by a pixel. */
const PAUSE_MS = 150;
const LONG_DT = 1.37;

/** A fingerprint of the canvas, which must have been drawn in this task. */
export async function fingerprint(darkroom: Darkroom): Promise<string> {
  return new Uint32Array(await crypto.subtle.digest("SHA-256", darkroom.display().data)).join("-");
}

/**
 * Ticks stages as a host's own loop would. The director's dt would not do: its steps add up to t by
 * any road.
 */
async function tick(
  { project: { Sky } }: Darkroom,
  stages: readonly Stage[],
  t: number,
  dt: number,
): Promise<void> {
  for (const stage of stages) {
    await stage.prepare?.(t);
    stage.tick(t, dt, frameAt(t, Sky.timeline.fps));
  }
}

const lastSecond = ({ project: { Sky } }: Darkroom): number =>
  secondsAt(Sky.timeline.frameCount - 1, Sky.timeline.fps);

/** Reaches `t` by way of the film's end and its start, and then by playing the frames before it. */
export async function drawByDetour(darkroom: Darkroom, t: number): Promise<string> {
  const { director, stages, Sky } = darkroom.project;
  const step = secondsAt(1, Sky.timeline.fps);
  for (const second of [lastSecond(darkroom), 0, t - 2 * step, t - step].map((each) =>
    Math.max(0, each),
  )) {
    await director.prepare(second);
    director.stage(second);
    await tick(darkroom, stages, second, LONG_DT / 4);
  }
  await director.prepare(t);
  director.draw(t);
  return fingerprint(darkroom);
}

/**
 * Which source of chance `run` calls. three calls Math.random for each new object's id, so this
 * explains a fault and never finds one.
 */
function chanceIn(run: () => void): Cause | undefined {
  const called = new Set<Cause>();
  const spy = <Owner extends object>(
    owner: Owner,
    name: keyof Owner,
    cause: Cause,
  ): (() => void) => {
    const real = owner[name] as () => number;
    Object.assign(owner, {
      [name]: () => (
        /generateUUID/.test(new Error().stack!) || called.add(cause),
        real.call(owner)
      ),
    });
    return () => void Object.assign(owner, { [name]: real });
  };
  const restorers = [
    spy(Math, "random", "random"),
    spy(Date, "now", "clock"),
    spy(performance, "now", "clock"),
  ];
  try {
    run();
  } finally {
    for (const restore of restorers) {
      restore();
    }
  }
  return [...called][0];
}

/**
 * Finds what makes second `t` differ, by disturbing one stage at a time. The project must be new.
 */
export async function findCulprits(
  darkroom: Darkroom,
  t: number,
): Promise<{ first: string; culprits: Culprit[] }> {
  const { director, stages, Sky, lens } = darkroom.project;
  await director.prepare(t);
  director.draw(t);
  const first = await fingerprint(darkroom);
  const pause = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  let latest = first;
  /**
   * Those after the one on trial that have been cleared. They run again, since they may show what
   * it set.
   */
  const followers: Stage[] = [];

  async function changes(disturb: () => Promise<void>): Promise<boolean> {
    await disturb();
    await tick(darkroom, followers, t, 0);
    Sky.tick(t);
    lens.tick(t);
    const before = latest;
    return (latest = await fingerprint(darkroom)) !== before;
  }

  async function causeIn(stage: Stage): Promise<Cause | undefined> {
    const again = async (): Promise<void> => {
      await pause();
      await tick(darkroom, [stage], t, 0);
    };
    if ((await changes(again)) || (await changes(again))) {
      return chanceIn(() => stage.tick(t, 0, director.frame)) ?? "count";
    }
    if (await changes(() => tick(darkroom, [stage], t, LONG_DT))) {
      return "dt";
    }
    const detour = async (): Promise<void> => {
      for (const second of [lastSecond(darkroom), 0, t]) {
        await tick(darkroom, [stage], second, 0);
      }
    };
    return (await changes(detour)) ? "memory" : undefined;
  }

  if (await changes(pause)) {
    return { first, culprits: [{ cause: "drawing" }] };
  }
  const culprits: Culprit[] = [];
  for (const [index, stage] of [...stages.entries()].toReversed()) {
    const cause = await causeIn(stage);
    if (cause) {
      culprits.unshift({ stage: stage.name ?? `stage ${index + 1}`, cause });
    } else {
      followers.unshift(stage);
    }
    // Naming the cause ticked the stage once more.
    if (cause) {
      await changes(pause);
    }
  }
  return { first, culprits };
}
