import { spanAt } from "../time/span.js";
import type { Act } from "../timeline/acts.js";
import type { Vec3 } from "../timeline/color.js";
import { suggest, type Place } from "../timeline/errors.js";
import { ACT_SLOTS } from "../timeline/layout.js";
import type { Timeline } from "../timeline/timeline.js";
import type { Track } from "../timeline/track.js";
import { clockOf } from "./cell.js";
import { tripleAt, wrap } from "./math.js";
import type { SkyState } from "./state.js";

export type ChannelValue = number | Vec3;

/** What one act, or the timeline's top level, gave to a channel's value. */
export interface Contribution {
  act?: string;
  /** 1, except during a blend. */
  weight: number;
  /** Where it was written. Absent for a default. */
  place?: Place;
  /** The one or two keys that the time falls on or between. None for a constant. */
  keys: { t: number; value: ChannelValue; place: Place }[];
}

export interface Explanation {
  channel: string;
  value: ChannelValue;
  doc: string;
  from: Contribution[];
}

const SLOTS = new Map(ACT_SLOTS.map((slot) => [slot.name, slot]));
const TRACK_PREFIX = "tracks.";

export const channelNames = (timeline: Timeline): string[] => [
  ...SLOTS.keys(),
  ...[...timeline.tracks.keys()].map((name) => TRACK_PREFIX + name),
  ...timeline.emitters.map(({ name }) => `emitters.${name}.rate`),
];

/** A channel that stands outside the acts. Throws a RangeError for an unknown name. */
function topLevelTrack(timeline: Timeline, name: string): Track {
  const track = name.startsWith(TRACK_PREFIX)
    ? timeline.tracks.get(name.slice(TRACK_PREFIX.length))
    : timeline.emitters.find((emitter) => `emitters.${emitter.name}.rate` === name)?.rate;
  if (!track) {
    throw new RangeError(`Unknown channel "${name}". ${suggest(name, channelNames(timeline))}`);
  }
  return track;
}

export function readChannel(
  timeline: Timeline,
  name: string,
  { t, values }: SkyState,
): ChannelValue {
  const slot = SLOTS.get(name);
  if (!slot) {
    return topLevelTrack(timeline, name).at(t);
  }
  return slot.width === 1 ? values[slot.offset] : tripleAt(values, slot.offset);
}

function contribution(
  timeline: Timeline,
  track: Track | undefined,
  state: SkyState,
  weight: number,
  act?: Act,
): Contribution {
  if (!track || track.path.length === 0) {
    return { act: act?.name, weight, keys: [] };
  }
  const byDay = track.clock === "day";
  const at = spanAt(track.times, clockOf(track, state));
  const indices = track.isConstant
    ? []
    : [at, at + 1].filter((i) => i >= 0 && i < track.times.length);
  const keys = indices.map((i) => ({
    t: byDay ? wrap(track.times[i], 1) : track.times[i],
    value: track.width === 1 ? track.values[i] : tripleAt(track.values, i * 3),
    // A track keyed by day carries a copy of its last key in front and of its first behind.
    place: timeline.locate([...track.path, byDay ? wrap(i - 1, track.times.length - 2) : i]),
  }));
  return { act: act?.name, weight, place: timeline.locate(track.path), keys };
}

export function explainChannel(timeline: Timeline, name: string, state: SkyState): Explanation {
  const value = readChannel(timeline, name, state);
  const slot = SLOTS.get(name);
  if (!slot) {
    return {
      channel: name,
      value,
      doc: "",
      from: [contribution(timeline, topLevelTrack(timeline, name), state, 1)],
    };
  }
  const shares: [Act, number][] = [[state.act, state.blend]];
  if (state.blend < 1) {
    shares.unshift([state.before, 1 - state.blend]);
  }
  return {
    channel: name,
    value,
    doc: slot.spec.doc,
    from: shares.map(([act, weight]) =>
      contribution(timeline, act.tracks.get(name), state, weight, act),
    ),
  };
}
