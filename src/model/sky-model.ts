import { frameAt } from "../time/rate.js";
import { timecodeOf } from "../time/timecode.js";
import type { Vec3 } from "../timeline/color.js";
import { CH } from "../timeline/layout.js";
import type { Timeline } from "../timeline/timeline.js";
import { authoredRadiance } from "./authored.js";
import { cellReport } from "./cell.js";
import {
  channelNames,
  explainChannel,
  readChannel,
  type ChannelValue,
  type Explanation,
} from "./channel.js";
import { clampToFilm } from "./state-evaluator.js";
import { createTimelineEvaluator, type TimelineEvaluator } from "./timeline-evaluator.js";
import { clamp, directionOf, lerp, tripleAt, wrap } from "./math.js";
import { physicalRadiance } from "./physical.js";
import {
  airReport,
  keyReport,
  skyReport,
  type AirReport,
  type KeyReport,
  type Report,
} from "./report.js";
import { createPose, type CameraPose } from "./shot.js";

/**
 * The pure functions of film time. Each returns fresh, JSON-safe data, and holds the first or last
 * state outside the film.
 */
export interface SkyModel {
  readonly timeline: Timeline;
  /**
   * The evaluators behind these functions, for the lens and the tools. Not part of the stable API.
   */
  readonly evaluator: TimelineEvaluator;
  key(this: void, t: number): KeyReport;
  keyAzimuth(this: void, t: number): number;
  air(this: void, t: number): AirReport;
  /** Particles a second, by emitter. */
  rates(this: void, t: number): Record<string, number>;
  /** Particles born and not yet dead, by emitter. */
  particles(this: void, t: number): Record<string, number>;
  /**
   * The clear sky's linear sRGB, without discs or height fog: cd/m2 for a physical sky. Below the
   * horizon, the horizon's.
   */
  radiance(this: void, t: number, azimuth: number, elevation: number): Vec3;
  report(this: void, t: number): Report;
  /** The pose of the shot at `t`. */
  shot(this: void, t: number): CameraPose;
  /** Metres that the wind has blown since second 0. */
  windTravel(this: void, t: number): Vec3;
  /** Any channel by name, such as `"air.wind.speed"` or `"tracks.tide"`. */
  channel(this: void, name: string, t: number): ChannelValue;
  /** Which files and keys gave a channel its value. */
  explain(this: void, name: string, t: number): Explanation;
  /** The names that `channel` takes. */
  channels(this: void): string[];
}

function radianceOf(
  { states }: TimelineEvaluator,
  t: number,
  azimuth: number,
  elevation: number,
): Vec3 {
  if (!Number.isFinite(azimuth) || !Number.isFinite(elevation)) {
    throw new RangeError(
      `radiance needs a finite azimuth and elevation in degrees, not ${azimuth} and ${elevation}.`,
    );
  }
  const state = states.at(t);
  const view = directionOf(azimuth, clamp(elevation, 0, 90));
  const physical = state.values[CH.sky.physical];
  const authored = authoredRadiance(state.values, view);
  const scattered =
    physical > 0 ? physicalRadiance(state.values, states.atmosphereOf(state), view) : authored;
  const exposure = state.values[CH.sky.exposure];
  return authored.map((exposed, c) => lerp(exposed / exposure, scattered[c], physical)) as Vec3;
}

function reportOf(
  { timeline, states, population, travel }: TimelineEvaluator,
  time: number,
): Report {
  const state = states.at(time);
  const { t, values } = state;
  const frame = Math.min(frameAt(t, timeline.fps), timeline.frameCount - 1);
  return {
    t,
    frame,
    timecode: timecodeOf(frame, timeline.fps),
    act: state.act.name,
    exposure: values[CH.sky.exposure],
    key: keyReport(state),
    ambient: { color: tripleAt(values, CH.ambient.color), intensity: values[CH.ambient.intensity] },
    sky: skyReport(state),
    air: airReport(state),
    clouds: { coverage: values[CH.clouds.coverage] },
    cell: cellReport(timeline.cell, state),
    rates: population.rates(t),
    particles: population.particles(t),
    shimmer: { strength: values[CH.lens.heat.strength], phase: travel.heatPhase.at(t) },
  };
}

/** The pure functions over whichever film `current` gives, so that a sky can swap its timeline. */
export function modelOf(current: () => TimelineEvaluator): SkyModel {
  const held = (t: number): number => clampToFilm(t, current().timeline);
  return {
    get timeline() {
      return current().timeline;
    },
    get evaluator() {
      return current();
    },
    key: (t) => keyReport(current().states.at(t)),
    keyAzimuth: (t) => wrap(current().states.at(t).values[CH.key.azimuth], 360),
    air: (t) => airReport(current().states.at(t)),
    rates: (t) => current().population.rates(held(t)),
    particles: (t) => current().population.particles(held(t)),
    radiance: (t, azimuth, elevation) => radianceOf(current(), t, azimuth, elevation),
    report: (t) => reportOf(current(), t),
    shot: (t) => current().poseAt(t, createPose()),
    windTravel: (t) => [current().travel.windX.at(held(t)), 0, current().travel.windZ.at(held(t))],
    channel: (name, t) => readChannel(current().timeline, name, current().states.at(t)),
    explain: (name, t) => explainChannel(current().timeline, name, current().states.at(t)),
    channels: () => channelNames(current().timeline),
  };
}

/** The pure functions of a timeline, with no three.js and no GPU. */
export function createSkyModel(timeline: Timeline): SkyModel {
  const evaluator = createTimelineEvaluator(timeline);
  return modelOf(() => evaluator);
}
