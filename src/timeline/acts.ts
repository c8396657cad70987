import * as z from "zod/mini";
import { ACT_CHANNELS } from "./channels.js";
import { isRecord, type Compiler } from "./compiler.js";
import type { Path } from "./errors.js";
import { parseSource } from "./key-source.js";
import { LOOK_NAMES, LOOKS } from "./looks.js";
import { doc, fields, object, time } from "./shape.js";
import { leavesOf } from "./spec.js";
import type { Track } from "./track.js";

const look = z.optional(
  doc("A named look to start from. It resets every group but the lens.", z.enum(LOOK_NAMES)),
);

/** What an act's own file holds. */
export const actFileSchema = object({
  $schema: z.optional(z.string()),
  look,
  ...fields(ACT_CHANNELS),
});

export const actSchema = object({
  name: doc("Times can refer to it, so it holds no + or -.", z.string()),
  start: time("When the act begins. It runs until the next."),
  blend: z.optional(
    doc(
      "Seconds over which the act before gives way to this one.",
      z.number().check(z.nonnegative()),
    ),
  ),
  file: z.optional(
    doc(
      "A JSON file with this act's groups, relative to the timeline. What stands inline overrides it.",
      z.string(),
    ),
  ),
  look,
  ...fields(ACT_CHANNELS),
});

type ActInput = z.input<typeof actSchema>;

export interface Act {
  readonly name: string;
  readonly start: number;
  readonly end: number;
  /** Seconds from `start` over which the act before is mixed in. */
  readonly blend: number;
  /**
   * The channels in force, by name, whether written here or carried in. One that is absent has its
   * default.
   */
  readonly tracks: ReadonlyMap<string, Track>;
  /** The labels in force, by name, defaults included: `labels["key.source"]`. */
  readonly labels: Readonly<Record<string, string | undefined>>;
}

type InForce = { tracks: Map<string, Track>; labels: Record<string, string | undefined> };

const LEAVES = leavesOf(ACT_CHANNELS).map((leaf) => ({ ...leaf, name: leaf.path.join(".") }));
const SOURCE_PATH = ["key", "source"];
const RESET_BY_SOURCE = [
  "key.color",
  "key.intensity",
  "sky.sunProxy.azimuth",
  "sky.sunProxy.elevation",
];
/** Two ways to write how thick the air is. Writing either clears both. */
const THICKNESSES = ["air.sightline", "air.extinction"];

const valueAt = (root: unknown, path: readonly string[]): unknown =>
  path.reduce((node, step) => (isRecord(node) ? node[step] : undefined), root);

function reset({ tracks, labels }: InForce, keep: (name: string) => boolean): void {
  for (const { name, spec } of LEAVES) {
    if (keep(name)) {
      continue;
    }
    if (spec.kind === "label") {
      labels[name] = spec.default;
    } else {
      tracks.delete(name);
    }
  }
}

/**
 * Lays written groups over what is in force. `pathOf` says where a channel of theirs was written.
 */
function applyGroups(
  compiler: Compiler,
  { tracks, labels }: InForce,
  groups: object,
  pathOf: (channel: Path) => Path,
): void {
  const source = compiler.attempt(pathOf(SOURCE_PATH), () =>
    parseSource(valueAt(groups, SOURCE_PATH)),
  );
  const label = source === "auto" ? ACT_CHANNELS.key.source.default : source;
  if (label !== undefined && label !== labels["key.source"]) {
    for (const name of RESET_BY_SOURCE) {
      tracks.delete(name);
    }
  }
  const thicknesses = THICKNESSES.filter(
    (name) => (valueAt(groups, name.split(".")) ?? "auto") !== "auto",
  );
  if (thicknesses.length > 1) {
    compiler.problem(
      pathOf(["air", "extinction"]),
      `"sightline" and "extinction" say the same thing. Write only one.`,
    );
  }
  if (thicknesses.length > 0) {
    for (const name of THICKNESSES) {
      tracks.delete(name);
    }
  }

  for (const { name, path, spec } of LEAVES) {
    const written = name === "key.source" ? source : valueAt(groups, path);
    if (written === undefined) {
      continue;
    }
    if (spec.kind === "label") {
      labels[name] = written === "auto" ? spec.default : (written as string);
      continue;
    }
    const track = compiler.writtenTrack(spec, written, pathOf(path), { canKeyByDay: true });
    if (track) {
      tracks.set(name, track);
    } else {
      tracks.delete(name);
    }
  }
}

function checkSpan(compiler: Compiler, act: Act, before: Act | undefined, path: Path): void {
  const ROUNDING_S = 1e-9;

  const startPath = [...path, "start"];
  if (!before && Math.abs(act.start) > 0) {
    compiler.problem(
      startPath,
      `The first act starts at ${act.start}, which leaves the film's opening with no act. ` +
        "Start it at 0.",
    );
  }
  if (before && act.start <= before.start) {
    compiler.problem(
      startPath,
      `Acts are out of order: "${act.name}" starts at ${act.start}, ` +
        `but "${before.name}" before it starts at ${before.start}.`,
    );
  }
  if (act.start >= compiler.duration && compiler.duration > 0) {
    compiler.problem(
      startPath,
      `"${act.name}" starts at ${act.start}, but the film ends at ${compiler.duration}.`,
    );
  }
  const hasNextAct = act.end > act.start && act.end < compiler.duration;
  if (hasNextAct && act.blend > act.end - act.start + ROUNDING_S) {
    compiler.problem(
      [...path, "blend"],
      `The blend lasts ${act.blend} s, but the next act starts at ${act.end}. ` +
        "Shorten it to end by then.",
    );
  }
}

/** Each act with all that is in force during it. */
export function compileActs(compiler: Compiler, written: readonly ActInput[]): Act[] {
  const starts = written.map((act, i) => compiler.time(act.start, ["acts", i, "start"]));
  const inForce: InForce = { tracks: new Map(), labels: {} };
  reset(inForce, () => false);

  const acts: Act[] = [];
  written.forEach((input, i) => {
    if (input.look) {
      reset(inForce, (name) => name.startsWith("lens."));
      applyGroups(compiler, inForce, LOOKS[input.look], () => ["acts", i, "look"]);
    }
    applyGroups(compiler, inForce, input, (channel) => ["acts", i, ...channel]);
    const blend = i === 0 ? 0 : (input.blend ?? 0);
    const act = {
      name: input.name,
      start: starts[i],
      end: starts[i + 1] ?? compiler.duration,
      blend,
      tracks: new Map(inForce.tracks),
      labels: { ...inForce.labels },
    };
    checkSpan(compiler, act, acts.at(-1), ["acts", i]);
    acts.push(act);
  });
  return acts;
}
