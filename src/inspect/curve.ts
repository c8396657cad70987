import { lerp } from "../model/math.js";
import { spanAt } from "../time/span.js";
import type { Vec3 } from "../timeline/color.js";
import type { Timeline } from "../timeline/timeline.js";
import type { Track } from "../timeline/track.js";
import { hexOf } from "./format.js";
import type { Series } from "./series.js";

/** A range of film time, in seconds. */
export interface TimeRange {
  from: number;
  to: number;
}

/** A written key. */
export interface CurveKey {
  t: number;
  track: Track;
  /** Its place among the track's keys. */
  index: number;
  /** Whether the curve leaves it at once, as it does the first key of a cut. */
  isBeforeCut: boolean;
}

/** A series over a window, as `plot` and the player draw it. */
export interface Curve {
  series: Series;
  window: TimeRange;
  times: number[];
  /** One number a time, or three. */
  values: number[][];
  /** Empty where they are too many to tell apart. */
  keys: CurveKey[];
  low: number;
  high: number;
  isLogarithmic: boolean;
}

export const COMPONENT_COLORS = ["#f0716a", "#6cc788", "#6aa7f8"];

/** How far before a key or a boundary the curve is also read, so that a cut is drawn upright. */
const JUST_BEFORE_S = 1e-6;
/** A curve whose highest value is over this many times its lowest gets a logarithmic scale. */
const LOG_SCALE_RATIO = 100;
/** A curve that varies by less than this share of its value is drawn level. */
const LEVEL_TOLERANCE = 1e-9;
const PIXEL_DECIMALS = 2;
const GRADIENT_DECIMALS = 5;

/** The seconds of a series' keys within a window, in order. */
function keysWithin(series: Series, { from, to }: TimeRange): number[] {
  const times = series.stretches().flatMap(({ track, start, end }) => {
    const first = spanAt(track.times, Math.max(from, start) - JUST_BEFORE_S) + 1;
    const last = spanAt(track.times, Math.min(to, end));
    return Array.from(track.times.subarray(first, last + 1));
  });
  return [...new Set(times)];
}

/** The keys of a series that stand at `times`. Several may share a second. */
function keysAt(series: Series, times: number[]): CurveKey[] {
  const stretches = series.stretches();
  return stretches.flatMap(({ track, start, end }, i) => {
    const next = stretches.at(i + 1);
    // A track that carries on into the next act gives its keys at the join there.
    const carriesOn = next?.track === track && next.start === end;
    const inForce = times.filter((t) => t >= start && (carriesOn ? t < end : t <= end));
    return inForce.flatMap((t) => {
      const last = spanAt(track.times, t);
      const keys: CurveKey[] = [];
      for (let index = last; track.times[index] === t; index--) {
        keys.unshift({ t, track, index, isBeforeCut: index < last || t === end });
      }
      return keys;
    });
  });
}

/** Thins keys to about `count`: the lowest and highest of each run, so that no spike is lost. */
function thinKeys(series: Series, keys: number[], count: number): number[] {
  const stretches = series.stretches();
  const starts = stretches.map(({ start }) => start);
  const valueAt = (t: number): number => stretches[Math.max(0, spanAt(starts, t))].track.at(t);
  const runLength = Math.ceil((2 * keys.length) / count);
  const kept: number[] = [];
  for (let first = 0; first < keys.length; first += runLength) {
    const run = keys.slice(first, first + runLength);
    const lowest = run.reduce((best, t) => (valueAt(t) < valueAt(best) ? t : best));
    const highest = run.reduce((best, t) => (valueAt(t) > valueAt(best) ? t : best));
    kept.push(lowest, highest);
  }
  return kept;
}

/** The seconds within a window at which an act or a shot may make any series jump. */
function boundariesWithin({ acts, shots }: Timeline, { from, to }: TimeRange): number[] {
  // The key light changes its source halfway through a blend.
  const ofActs = acts.flatMap(({ start, blend }) =>
    blend > 0 ? [start, start + blend / 2] : [start],
  );
  const ofShots = shots.map(({ start }) => start);
  return [...ofActs, ...ofShots].filter((t) => t > from && t <= to);
}

/** Reads each series at `count` even steps, and on both sides of each key, act and shot. */
export function sampleCurves(
  timeline: Timeline,
  all: readonly Series[],
  window: TimeRange,
  count: number,
): Curve[] {
  const { from, to } = window;
  const bothSides = (t: number): number[] => (t > from ? [t - JUST_BEFORE_S, t] : []);
  const evenTimes = Array.from({ length: count + 1 }, (_, i) => lerp(from, to, i / count));
  const boundaries = boundariesWithin(timeline, window);
  const boundaryTimes = boundaries.length <= count ? boundaries.flatMap(bothSides) : [];

  // The model keeps one second's state, so every series is read at a time before the next time is
  // asked for.
  const curvesByTime = new Map<number, Curve[]>();
  const curves = all.map((series) => {
    const keys = keysWithin(series, window);
    const isCrowded = keys.length > count / 2;
    const curve: Curve = {
      series,
      window,
      times: [],
      values: [],
      keys: isCrowded ? [] : keysAt(series, keys),
      low: Infinity,
      high: -Infinity,
      isLogarithmic: false,
    };
    const keyTimes = isCrowded ? thinKeys(series, keys, count) : keys.flatMap(bothSides);
    for (const t of new Set([...evenTimes, ...boundaryTimes, ...keyTimes])) {
      curvesByTime.set(t, [...(curvesByTime.get(t) ?? []), curve]);
    }
    return curve;
  });
  const inTimeOrder = [...curvesByTime].sort(([a], [b]) => a - b);
  for (const [t, curvesToRead] of inTimeOrder) {
    for (const curve of curvesToRead) {
      const value = [curve.series.at(t)].flat();
      curve.times.push(t);
      curve.values.push(value);
      curve.low = Math.min(curve.low, ...value);
      curve.high = Math.max(curve.high, ...value);
    }
  }
  for (const curve of curves) {
    const { series, low, high } = curve;
    curve.isLogarithmic = !series.isColor && low > 0 && high > LOG_SCALE_RATIO * low;
  }
  return curves;
}

/** A curve in a box whose origin is its top left. */
export interface Trace {
  /** SVG path data, one for each component. */
  paths: string[];
  keys: { x: number; y: number }[];
  /** For a colour: the stops of a gradient from 0 to 1. */
  stops: { offset: number; color: string }[];
}

const rounded = (value: number, decimals: number): number => Number(value.toFixed(decimals));

export function traceCurve(
  { series, window, times, values, keys, low, high, isLogarithmic }: Curve,
  width: number,
  height: number,
): Trace {
  const scale = isLogarithmic ? Math.log : (value: number): number => value;
  const isLevel = high - low <= LEVEL_TOLERANCE * Math.abs(high);
  const across = (t: number): number => (t - window.from) / (window.to - window.from);
  const scaledRange = scale(high) - scale(low);
  const x = (t: number): number => rounded(width * across(t), PIXEL_DECIMALS);
  function y(value: number): number {
    const belowTop = isLevel ? height / 2 : (height * (scale(high) - scale(value))) / scaledRange;
    return rounded(belowTop, PIXEL_DECIMALS);
  }
  function pathOf(component: number): string {
    const points = times.map((t, i) => `${x(t)} ${y(values[i][component])}`);
    return `M${points.join("L")}`;
  }
  // A key's mark sits on the highest of its components.
  const highestAt = (t: number): number => Math.max(...values[Math.max(0, spanAt(times, t))]);
  return {
    paths: values[0].map((_, component) => pathOf(component)),
    keys: keys.map(({ t, isBeforeCut }) => ({
      x: x(t),
      y: y(highestAt(isBeforeCut ? t - JUST_BEFORE_S : t)),
    })),
    stops: series.isColor
      ? times.map((t, i) => ({
          offset: rounded(across(t), GRADIENT_DECIMALS),
          color: hexOf(values[i] as Vec3),
        }))
      : [],
  };
}
