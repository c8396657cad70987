import type { ChannelValue } from "../model/channel.js";
import type { SkyModel } from "../model/sky-model.js";
import { suggest } from "../timeline/errors.js";
import { ACT_SLOTS } from "../timeline/layout.js";
import type { Track } from "../timeline/track.js";

/** A written track, and the seconds in which it is in force. */
export interface Stretch {
  track: Track;
  start: number;
  end: number;
}

/** Anything that can be plotted: a channel, a part of the camera's pose, or an emitter's count. */
export interface Series {
  name: string;
  isColor: boolean;
  at(this: void, t: number): ChannelValue;
  stretches(): Stretch[];
}

const CAMERA_FIELDS = ["position", "azimuth", "elevation", "roll", "fov"] as const;
const COLOR_CHANNELS = new Set(
  ACT_SLOTS.filter(({ spec }) => spec.kind === "color").map(({ name }) => name),
);
const MAIN_CHANNELS = [
  "key.elevation",
  "key.azimuth",
  "key.intensity",
  "key.color",
  "ambient.intensity",
  "air.sightline",
];

/** A track with keys in film time. */
const isKeyed = (track: Track | undefined): track is Track =>
  track !== undefined && !track.isConstant && track.clock === "film";

function stretchesOf<Span extends { start: number; end: number }>(
  spans: readonly Span[],
  trackOf: (span: Span) => Track | undefined,
): Stretch[] {
  return spans.flatMap((span) => {
    const track = trackOf(span);
    return isKeyed(track) ? [{ track, start: span.start, end: span.end }] : [];
  });
}

/** Every series of a film, by name. */
export function seriesOf(model: SkyModel): Map<string, Series> {
  const { acts, shots, emitters, tracks, duration } = model.timeline;
  const filmWideTracks = new Map<string, Track>([
    ...[...tracks].map(([name, track]) => [`tracks.${name}`, track] as const),
    ...emitters.map(({ name, rate }) => [`emitters.${name}.rate`, rate] as const),
  ]);
  const all: Series[] = [
    ...model.channels().map((name): Series => {
      const filmWide = filmWideTracks.get(name);
      const stretches = (): Stretch[] =>
        filmWide
          ? stretchesOf([{ start: 0, end: duration }], () => filmWide)
          : stretchesOf(acts, (act) => act.tracks.get(name));
      return {
        name,
        isColor: COLOR_CHANNELS.has(name),
        at: (t) => model.channel(name, t),
        stretches,
      };
    }),
    ...CAMERA_FIELDS.map((field): Series => ({
      name: `camera.${field}`,
      isColor: false,
      at: (t) => model.shot(t)[field],
      stretches: () => stretchesOf(shots, (shot) => shot[field]),
    })),
    ...emitters.map(({ name }): Series => ({
      name: `particles.${name}`,
      isColor: false,
      at: (t) => model.particles(t)[name],
      stretches: () => [],
    })),
  ];
  return new Map(all.map((series) => [series.name, series]));
}

/**
 * The series that `names` stand for. A group's name, such as `air.wind`, stands for all in it.
 * Throws a RangeError.
 */
export function pickSeries(all: ReadonlyMap<string, Series>, names: readonly string[]): Series[] {
  const picked = names.flatMap((name) => {
    const found = all.has(name)
      ? [all.get(name)!]
      : [...all.values()].filter((series) => series.name.startsWith(`${name}.`));
    if (found.length === 0) {
      throw new RangeError(`Unknown channel "${name}". ${suggest(name, all.keys())}`);
    }
    return found;
  });
  return [...new Set(picked)];
}

/**
 * The series to show by default: the light and the air, then each emitter's rate, then whatever
 * else is keyed.
 */
export function notableSeries(all: ReadonlyMap<string, Series>): Series[] {
  const keyed = [...all.values()].filter(
    (series) => !series.name.startsWith("camera.") && series.stretches().length > 0,
  );
  const rates = keyed.filter(({ name }) => name.startsWith("emitters."));
  return [...new Set([...pickSeries(all, MAIN_CHANNELS), ...rates, ...keyed])];
}
