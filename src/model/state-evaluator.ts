import { snapToFrame } from "../time/rate.js";
import { spanAt } from "../time/span.js";
import type { Act } from "../timeline/acts.js";
import { ACT_SLOTS, CH } from "../timeline/layout.js";
import type { Timeline } from "../timeline/timeline.js";
import { ActReader } from "./act-reader.js";
import { Atmosphere } from "./atmosphere/atmosphere.js";
import { AIR_NAMES, AIR_OFFSETS, Bracket } from "./atmosphere/bracket.js";
import { daylightAt } from "./authored.js";
import { placeBodies, sourceOf } from "./bodies.js";
import { knotsOf } from "./knots.js";
import { settleLighting, sightlineOf } from "./lighting.js";
import { clamp, lerp } from "./math.js";
import { meter } from "./physical.js";
import { DERIVED, settle, STATE_WIDTH, type SkyState } from "./state.js";

/** How far `act` has taken over from the act before. */
export const blendAt = (act: Act, t: number): number =>
  t < act.start + act.blend ? (t - act.start) / act.blend : 1;

/** `t` held within the film, and put on the frame that it misses only by rounding. */
export function heldTime(t: number, { duration, fps }: Timeline): number {
  if (!Number.isFinite(t)) {
    throw new RangeError(
      `Film time must be a finite number of seconds, not ${typeof t === "string" ? `"${t as string}"` : String(t)}.`,
    );
  }
  return clamp(snapToFrame(t, fps), 0, duration);
}

const offsetsOf = (prefix: string): number[] =>
  ACT_SLOTS.filter(({ name }) => name.startsWith(prefix)).flatMap(({ offset, width }) =>
    Array.from({ length: width }, (_, i) => offset + i),
  );
const triple = (offset: number): number[] => [offset, offset + 1, offset + 2];

/**
 * Across a change of source these come whole from one act or the other, and those in `DIPPED` pass
 * through 0 between.
 */
const DIPPED = [
  CH.key.intensity,
  ...triple(DERIVED.cloudLight.onDeck),
  ...triple(DERIVED.cloudLight.onCirrus),
];
const UNMIXED = [
  ...new Set([
    ...offsetsOf("key."),
    DERIVED.cloudLight.azimuth,
    DERIVED.cloudLight.elevation,
    ...DIPPED,
  ]),
];
const MOON_PLACE = [
  CH.sky.moon.azimuth,
  CH.sky.moon.elevation,
  CH.sky.moon.radius,
  CH.sky.moon.phase,
];
const DOME_COLORS = ["sky.zenithColor", "sky.horizonColor"];

const changesAir = ({ tracks, blend }: Act, i: number, acts: readonly Act[]): boolean =>
  AIR_NAMES.some(
    (name) =>
      tracks.get(name)?.isConstant === false ||
      (blend > 0 && tracks.get(name) !== acts[i - 1].tracks.get(name)),
  );

/** Turns a time into a state. It keeps one state, which each call overwrites. */
export class StateEvaluator {
  readonly #timeline: Timeline;
  readonly #starts: Float64Array;
  readonly #readers: (ActReader | undefined)[];
  readonly #writtenDaylight: ({ from: number; daylight: number } | undefined)[];
  /** The act's own, that of the act before, and their mix. */
  readonly #atmospheres = [new Atmosphere(), new Atmosphere(), new Atmosphere()];
  /** For each atmosphere, if the air ever changes within an act. */
  readonly #brackets: Bracket[] | undefined;
  readonly #other = new Float64Array(STATE_WIDTH);
  readonly #state: SkyState;

  constructor(timeline: Timeline) {
    this.#timeline = timeline;
    this.#starts = Float64Array.from(timeline.acts, (act) => act.start);
    this.#readers = timeline.acts.map(() => undefined);
    this.#writtenDaylight = timeline.acts.map(() => undefined);
    this.#state = {
      t: NaN,
      act: timeline.acts[0],
      before: timeline.acts[0],
      blend: 1,
      values: new Float64Array(STATE_WIDTH),
    };
    if (!timeline.acts.some(changesAir)) {
      return;
    }
    const knots = knotsOf(
      timeline,
      AIR_NAMES,
      timeline.acts.flatMap(({ start, blend }) => [start, start + blend]),
    );
    this.#brackets = [() => 1, () => 0, blendAt].map(
      (shareAt) => new Bracket(knots, (t, values) => this.#readAir(t, shareAt, values)),
    );
  }

  at(time: number): SkyState {
    const state = this.#state;
    const { acts } = this.#timeline;
    const t = heldTime(time, this.#timeline);
    if (t === state.t) {
      return state;
    }
    const index = spanAt(this.#starts, t);
    state.t = t;
    state.act = acts[index];
    state.blend = blendAt(state.act, t);
    state.before = acts[state.blend < 1 ? index - 1 : index];
    for (let i = 0; this.#brackets && i < (state.blend < 1 ? 3 : 1); i++) {
      this.#atmospheres[i].bracket = this.#brackets[i].moveTo(t);
    }
    this.#resolve(index, t, state.values, this.#atmospheres[0]);
    if (state.blend < 1) {
      this.#resolve(index - 1, t, this.#other, this.#atmospheres[1]);
      this.#mix(state, this.#other);
    }
    return state;
  }

  /** The physical air of a state. */
  atmosphereOf(state: SkyState): Atmosphere {
    return this.#atmospheres[state.blend < 1 ? 2 : 0].set(state.values);
  }

  #reader(index: number): ActReader {
    return (this.#readers[index] ??= new ActReader(this.#timeline.acts[index]));
  }

  /**
   * The air at `t`, with the share of it that `shareAt` gives the act, and the rest from the act
   * before.
   */
  #readAir(t: number, shareAt: typeof blendAt, values: Float64Array): void {
    const index = spanAt(this.#starts, t);
    const share = shareAt(this.#timeline.acts[index], t);
    this.#reader(index).read(t, values);
    if (share === 1 || index === 0) {
      return;
    }
    this.#reader(index - 1).read(t, this.#other);
    for (const i of AIR_OFFSETS) {
      values[i] = lerp(this.#other[i], values[i], share);
    }
  }

  #place(index: number, t: number, values: Float64Array): void {
    const act = this.#timeline.acts[index];
    this.#reader(index).read(t, values);
    placeBodies(values, sourceOf(act.labels["key.source"]), this.#timeline, t);
  }

  #resolve(index: number, t: number, values: Float64Array, atmosphere: Atmosphere): void {
    const written = (this.#writtenDaylight[index] ??= this.#findWrittenDaylight(index, values));
    this.#place(index, t, values);
    settle(
      values,
      CH.sky.daylight,
      t < written.from
        ? 1
        : Math.min(1, daylightAt(values[CH.sky.sunProxy.elevation]) / written.daylight),
    );
    settleLighting(values, sourceOf(this.#timeline.acts[index].labels["key.source"]), atmosphere);
  }

  /**
   * The last moment for which the dome's colours were written, and the daylight then. They are
   * shown whole until the sun sinks lower.
   */
  #findWrittenDaylight(index: number, scratch: Float64Array): { from: number; daylight: number } {
    const { acts } = this.#timeline;
    const tracks = DOME_COLORS.map((name) => acts[index].tracks.get(name));
    if (tracks.every((track) => !track) || tracks.some((track) => track?.clock === "day")) {
      return { from: Infinity, daylight: 1 };
    }
    let writer = index;
    while (
      writer > 0 &&
      DOME_COLORS.every((name, i) => acts[writer - 1].tracks.get(name) === tracks[i])
    ) {
      writer--;
    }
    const from = Math.max(acts[writer].start, ...tracks.map((track) => track?.times.at(-1) ?? 0));
    this.#place(spanAt(this.#starts, from), from, scratch);
    return { from, daylight: daylightAt(scratch[CH.sky.sunProxy.elevation]) };
  }

  /** Mixes `before` into the state, which holds its own act alone. */
  #mix(state: SkyState, before: Float64Array): void {
    const { values, blend, act } = state;
    const exposureBefore = before[CH.sky.exposure];
    const exposureAfter = values[CH.sky.exposure];
    // A moon that only one act has fades where it stands.
    if (before[CH.sky.moon.brightness] === 0) {
      for (const i of MOON_PLACE) before[i] = values[i];
    } else if (values[CH.sky.moon.brightness] === 0) {
      for (const i of MOON_PLACE) values[i] = before[i];
    }
    if (act.labels["key.source"] !== state.before.labels["key.source"]) {
      const showing = blend < 0.5 ? before : values;
      for (const i of DIPPED) {
        showing[i] *= Math.abs(2 * blend - 1);
      }
      for (const i of UNMIXED) {
        values[i] = before[i] = showing[i];
      }
    }
    for (let i = 0; i < STATE_WIDTH; i++) {
      values[i] = lerp(before[i], values[i], blend);
    }
    values[CH.key.shadows] = Math.ceil(values[CH.key.shadows]);
    values[CH.air.sightline] = sightlineOf(values[CH.air.extinction]);

    // Halfway between noon and midnight the sun is setting, and the exposure must be the one for
    // that.
    const metered = values[CH.sky.physical] > 0 ? meter(values, this.atmosphereOf(state)) : 1;
    const from = state.before.tracks.has("sky.exposure") ? exposureBefore : metered;
    const to = act.tracks.has("sky.exposure") ? exposureAfter : metered;
    values[CH.sky.exposure] = from * (to / from) ** blend;
  }
}
