import { ACT_CHANNELS } from "./channels.js";
import { isRecord, type Compiler } from "./compiler.js";
import type { Path } from "./errors.js";
import { LOOKS } from "./looks.js";
import type { ActInput } from "./schema.js";
import { leavesOf } from "./spec.js";
import type { Track } from "./track.js";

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
const RESET_BY_SOURCE = [
  "key.color",
  "key.intensity",
  "sky.sunProxy.azimuth",
  "sky.sunProxy.elevation",
];
const THICKNESSES = ["air.sightline", "air.extinction"];

const valueAt = (root: unknown, path: readonly string[]): unknown =>
  path.reduce((node, step) => (isRecord(node) ? node[step] : undefined), root);

/** A source is a free label, so "Moon" would otherwise be lit, without a word, as a sun. */
function tidySource(written: unknown): unknown {
  const word =
    typeof written === "string" &&
    written
      .normalize("NFKC")
      .toLowerCase()
      .replace(/^\s+|[\s.]+$/g, "");
  return ["sun", "moon", "almanac", "none", "auto"].find((known) => known === word) ?? written;
}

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
function write(
  compiler: Compiler,
  { tracks, labels }: InForce,
  groups: object,
  pathOf: (channel: Path) => Path,
): void {
  const source = tidySource(valueAt(groups, ["key", "source"]));
  if (
    source !== undefined &&
    (source === "auto" ? ACT_CHANNELS.key.source.default : source) !== labels["key.source"]
  ) {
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
    for (const name of THICKNESSES) tracks.delete(name);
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
    const track = compiler.writtenTrack(spec, written, pathOf(path), true);
    if (track) {
      tracks.set(name, track);
    } else {
      tracks.delete(name);
    }
  }
}

function checkSpan(compiler: Compiler, act: Act, before: Act | undefined, path: Path): void {
  const start = [...path, "start"];
  if (!before && Math.abs(act.start) > 0) {
    compiler.problem(
      start,
      `The first act starts at ${act.start}, which leaves the film's opening with no act. Start it at 0.`,
    );
  }
  if (before && act.start <= before.start) {
    compiler.problem(
      start,
      `Acts are out of order: "${act.name}" starts at ${act.start}, but "${before.name}" before it starts at ${before.start}.`,
    );
  }
  if (act.start >= compiler.duration && compiler.duration > 0) {
    compiler.problem(
      start,
      `"${act.name}" starts at ${act.start}, but the film ends at ${compiler.duration}.`,
    );
  }
  if (
    act.end > act.start &&
    act.end < compiler.duration &&
    act.blend > act.end - act.start + 1e-9
  ) {
    compiler.problem(
      [...path, "blend"],
      `The blend lasts ${act.blend} s, but the next act starts at ${act.end}. Shorten it to end by then.`,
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
      write(compiler, inForce, LOOKS[input.look], () => ["acts", i, "look"]);
    }
    write(compiler, inForce, input, (channel) => ["acts", i, ...channel]);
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
