import type { GateProblem } from "./gate.js";

/** For each cause: what the stage or the scene does, and the remedy. */
const CAUSES = {
  random: [
    "calls Math.random() in its tick",
    "Use hash01(seed, index) or noise(seed, t) from sky-director.",
  ],
  clock: ["reads the wall clock in its tick", "Use the t that tick is given."],
  count: [
    "changes with every tick, even at one second",
    "Set each value from t. Do not add to the last frame's.",
  ],
  dt: ["accumulates dt", "Write position = speed * t in place of position += speed * dt."],
  memory: [
    "keeps something from the seconds that it has been through",
    "Set every value in every tick, so that going back undoes what going on did.",
  ],
  drawing: [
    "changes each time it is drawn, with no tick between",
    "Look for an onBeforeRender hook or a uniform that reads a clock, a counter or Math.random().",
  ],
  setup: [
    "is built differently on every load",
    "Replace Math.random() and Date in the module's set-up with hash01(seed, index), " +
      "and await whatever it loads.",
  ],
  unknown: [
    "depends on the frames before it, and no one stage shows it alone",
    "Look for state that two stages share, and for loading that prepare(t) does not await.",
  ],
} as const;

export type Cause = keyof typeof CAUSES;

/** What makes a frame depend on how it is reached. */
export interface SeekFault {
  /** Absent when the fault is in no stage's tick. */
  stage?: string;
  cause: Cause;
}

/** `scene` is the scene module's name, if there is one. */
export function checkSeekConsistency(
  { stage, cause }: SeekFault,
  scene: string | undefined,
): GateProblem[] {
  const [fault, remedy] = CAUSES[cause];
  const who = stage === undefined ? "the scene" : `the stage "${stage}"`;
  const where = scene ? ` of ${scene}` : "";
  return [
    {
      gate: "not_deterministic",
      severity: "error",
      message: `The frame differs when reached by seeking: ${who}${where} ${fault}.`,
      remedy,
    },
  ];
}
