import { snapToFrame } from "../time/rate.js";
import { spanAt } from "../time/span.js";
import type { Act } from "../timeline/acts.js";
import { ACT_SLOTS, CH } from "../timeline/layout.js";
import type { Timeline } from "../timeline/timeline.js";
import { ActReader } from "./act-reader.js";
import { Atmosphere } from "./atmosphere/atmosphere.js";
import { INTERVAL_CHANNELS, INTERVAL_OFFSETS, LutInterval } from "./atmosphere/lut-interval.js";
import { daylightAt } from "./authored.js";
import { placeBodies, keySourceOf } from "./bodies.js";
import { knotsOf } from "./knots.js";
import { deriveLighting, sightlineOf } from "./lighting.js";
import { clamp, lerp } from "./math.js";
import { meterExposure } from "./physical.js";
import { DERIVED, fillDefault, STATE_WIDTH, type SkyState } from "./state.js";

/** How far `act` has taken over from the act before. */
export const blendAt = (act: Act, t: number): number =>
  t < act.start + act.blend ? (t - act.start) / act.blend : 1;

/** `t` held within the film, and put on the frame that it misses only by rounding. */
export function clampToFilm(t: number, { duration, fps }: Timeline): number {
  if (!Number.isFinite(t)) {
    const shown = typeof t === "string" ? `"${t as string}"` : String(t);
    throw new RangeError(`Film time must be a finite number of seconds, not ${shown}.`);
  }
  return clamp(snapToFrame(t, fps), 0, duration);
}

const offsetsOf = (prefix: string): number[] =>
  ACT_SLOTS.filter(({ name }) => name.startsWith(prefix)).flatMap(({ offset, width }) =>
    Array.from({ length: width }, (_, i) => offset + i),
  );
const triple = (offset: number): number[] => [offset, offset + 1, offset + 2];

/** In a blend across a change of source, these fade to 0 at the middle and back. */
const FADED_OFFSETS = [
  CH.key.intensity,
  ...triple(DERIVED.cloudLight.onDeck),
  ...triple(DERIVED.cloudLight.onCirrus),
];
/** In such a blend these are not mixed. They switch from one act to the other at the middle. */
const SWITCHED_OFFSETS = [
  ...new Set([
    ...offsetsOf("key."),
    DERIVED.cloudLight.azimuth,
    DERIVED.cloudLight.elevation,
    ...FADED_OFFSETS,
  ]),
];
const MOON_POSE_OFFSETS = [
  CH.sky.moon.azimuth,
  CH.sky.moon.elevation,
  CH.sky.moon.radius,
  CH.sky.moon.phase,
];
const DOME_COLORS = ["sky.zenithColor", "sky.horizonColor"];

/** Whether the medium changes during an act, other than in its haze, which needs no interval. */
const changesAtmosphere = ({ tracks, blend }: Act, i: number, acts: readonly Act[]): boolean =>
  INTERVAL_CHANNELS.some((name) => {
    const isKeyed = tracks.get(name)?.isConstant === false;
    const isBlended = blend > 0 && tracks.get(name) !== acts[i - 1].tracks.get(name);
    return isKeyed || isBlended;
  });

// The evaluator has three atmospheres: the act's own, that of the act before, and their blend.
const OWN = 0;
const BEFORE = 1;
const BLENDED = 2;

/** The last second for which the dome's colours were written, and the daylight then. */
interface WrittenDaylight {
  from: number;
  daylight: number;
}

/** Turns a time into a state. It keeps one state, which each call overwrites. */
export class StateEvaluator {
  readonly #timeline: Timeline;
  readonly #starts: Float64Array;
  readonly #readers: (ActReader | undefined)[];
  readonly #writtenDaylight: (WrittenDaylight | undefined)[];
  readonly #atmospheres = [new Atmosphere(), new Atmosphere(), new Atmosphere()];
  /** One for each atmosphere, if the medium ever changes within an act. */
  readonly #intervals: LutInterval[] | undefined;
  readonly #valuesBefore = new Float64Array(STATE_WIDTH);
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
    if (!timeline.acts.some(changesAtmosphere)) {
      return;
    }
    const actEdges = timeline.acts.flatMap(({ start, blend }) => [start, start + blend]);
    const knots = knotsOf(timeline, INTERVAL_CHANNELS, actEdges);
    const actShares = [() => 1, () => 0, blendAt];
    this.#intervals = actShares.map(
      (shareAt) => new LutInterval(knots, (t, values) => this.#readMedium(t, shareAt, values)),
    );
  }

  at(time: number): SkyState {
    const state = this.#state;
    const { acts } = this.#timeline;
    const t = clampToFilm(time, this.#timeline);
    if (t === state.t) {
      return state;
    }
    const index = spanAt(this.#starts, t);
    state.t = t;
    state.act = acts[index];
    state.blend = blendAt(state.act, t);
    state.before = acts[state.blend < 1 ? index - 1 : index];
    if (this.#intervals) {
      const lastInUse = state.blend < 1 ? BLENDED : OWN;
      for (let i = OWN; i <= lastInUse; i++) {
        this.#atmospheres[i].interval = this.#intervals[i].moveTo(t);
      }
    }
    this.#evaluateAct(index, t, state.values, this.#atmospheres[OWN]);
    if (state.blend < 1) {
      this.#evaluateAct(index - 1, t, this.#valuesBefore, this.#atmospheres[BEFORE]);
      this.#mix(state, this.#valuesBefore);
    }
    return state;
  }

  atmosphereOf(state: SkyState): Atmosphere {
    return this.#atmospheres[state.blend < 1 ? BLENDED : OWN].set(state.values);
  }

  #reader(index: number): ActReader {
    return (this.#readers[index] ??= new ActReader(this.#timeline.acts[index]));
  }

  /**
   * The medium at `t`, with the share of it that `shareAt` gives the act, and the rest from the act
   * before.
   */
  #readMedium(t: number, shareAt: typeof blendAt, values: Float64Array): void {
    const index = spanAt(this.#starts, t);
    const share = shareAt(this.#timeline.acts[index], t);
    this.#reader(index).read(t, values);
    if (share === 1 || index === 0) {
      return;
    }
    this.#reader(index - 1).read(t, this.#valuesBefore);
    for (const i of INTERVAL_OFFSETS) {
      values[i] = lerp(this.#valuesBefore[i], values[i], share);
    }
  }

  #readAndPlaceBodies(index: number, t: number, values: Float64Array): void {
    const act = this.#timeline.acts[index];
    this.#reader(index).read(t, values);
    placeBodies(values, keySourceOf(act.labels["key.source"]), this.#timeline, t);
  }

  #evaluateAct(index: number, t: number, values: Float64Array, atmosphere: Atmosphere): void {
    this.#writtenDaylight[index] ??= this.#findWrittenDaylight(index, values);
    const written = this.#writtenDaylight[index];
    this.#readAndPlaceBodies(index, t, values);
    let daylight = 1;
    if (t >= written.from) {
      daylight = Math.min(1, daylightAt(values[CH.sky.sunProxy.elevation]) / written.daylight);
    }
    fillDefault(values, CH.sky.daylight, daylight);
    const source = keySourceOf(this.#timeline.acts[index].labels["key.source"]);
    deriveLighting(values, source, atmosphere);
  }

  /**
   * Written colours are shown whole until the sun sinks lower than it stood when they were written.
   */
  #findWrittenDaylight(index: number, scratch: Float64Array): WrittenDaylight {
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
    this.#readAndPlaceBodies(spanAt(this.#starts, from), from, scratch);
    return { from, daylight: daylightAt(scratch[CH.sky.sunProxy.elevation]) };
  }

  /** Mixes `before` into the state, which holds its own act alone. */
  #mix(state: SkyState, before: Float64Array): void {
    const { values, blend, act } = state;
    const exposureBefore = before[CH.sky.exposure];
    const exposureAfter = values[CH.sky.exposure];
    // A moon that only one act has fades where it stands.
    if (before[CH.sky.moon.brightness] === 0) {
      for (const i of MOON_POSE_OFFSETS) {
        before[i] = values[i];
      }
    } else if (values[CH.sky.moon.brightness] === 0) {
      for (const i of MOON_POSE_OFFSETS) {
        values[i] = before[i];
      }
    }
    if (act.labels["key.source"] !== state.before.labels["key.source"]) {
      const showing = blend < 0.5 ? before : values;
      for (const i of FADED_OFFSETS) {
        showing[i] *= Math.abs(2 * blend - 1);
      }
      for (const i of SWITCHED_OFFSETS) {
        values[i] = showing[i];
        before[i] = showing[i];
      }
    }
    for (let i = 0; i < STATE_WIDTH; i++) {
      values[i] = lerp(before[i], values[i], blend);
    }
    values[CH.key.shadows] = Math.ceil(values[CH.key.shadows]);
    values[CH.air.sightline] = sightlineOf(values[CH.air.extinction]);

    // Halfway between noon and midnight the sun is setting, and the exposure must be the one for
    // that.
    const metered =
      values[CH.sky.physical] > 0 ? meterExposure(values, this.atmosphereOf(state)) : 1;
    const from = state.before.tracks.has("sky.exposure") ? exposureBefore : metered;
    const to = act.tracks.has("sky.exposure") ? exposureAfter : metered;
    values[CH.sky.exposure] = from * (to / from) ** blend;
  }
}
