import { lerp } from "../model/math.js";
import { spanAt } from "../time/span.js";
import type { Vec3 } from "../timeline/color.js";
import type { Timeline } from "../timeline/timeline.js";
import { hexOf } from "./format.js";
import type { Series } from "./series.js";

export interface Window {
  from: number;
  to: number;
}

/** A series over a window, as `plot` and the player draw it. */
export interface Curve {
  series: Series;
  window: Window;
  times: number[];
  /** One number a time, or three. */
  values: number[][];
  /** The seconds of the written keys. Empty where they are too many to tell apart. */
  keys: number[];
  low: number;
  high: number;
  isLogarithmic: boolean;
}

export const COMPONENT_COLORS = ["#f0716a", "#6cc788", "#6aa7f8"];

/** How far before a key or a boundary the curve is also read, so that a cut is drawn upright. */
const JUST_BEFORE_S = 1e-6;

/** The seconds of a series' keys within a window, in order. */
function keysWithin(series: Series, { from, to }: Window): number[] {
  const times = series.stretches().flatMap(({ track, start, end }) => {
    const first = spanAt(track.times, Math.max(from, start) - JUST_BEFORE_S) + 1;
    return Array.from(track.times.subarray(first, spanAt(track.times, Math.min(to, end)) + 1));
  });
  return [...new Set(times)];
}

/**
 * About `most` of a crowd of keys: the lowest and highest of each run, so that no spike is lost.
 */
function extremes(series: Series, keys: number[], most: number): number[] {
  const stretches = series.stretches();
  const starts = stretches.map(({ start }) => start);
  const written = (t: number): number => stretches[Math.max(0, spanAt(starts, t))].track.at(t);
  const length = Math.ceil((2 * keys.length) / most);
  return Array.from({ length: Math.ceil(keys.length / length) }, (_, i) =>
    keys.slice(i * length, (i + 1) * length),
  ).flatMap((run) => [
    run.reduce((best, t) => (written(t) < written(best) ? t : best)),
    run.reduce((best, t) => (written(t) > written(best) ? t : best)),
  ]);
}

/** Reads each series at `count` even steps, and on both sides of each key, act and shot. */
export function sampleCurves(
  timeline: Timeline,
  all: readonly Series[],
  window: Window,
  count: number,
): Curve[] {
  const { from, to } = window;
  const bothSides = (t: number): number[] => (t > from ? [t - JUST_BEFORE_S, t] : []);
  // A key that changes its source does so halfway through the blend.
  const boundaries = [
    ...timeline.acts.flatMap(({ start, blend }) =>
      blend > 0 ? [start, start + blend / 2] : [start],
    ),
    ...timeline.shots.map(({ start }) => start),
  ].filter((t) => t > from && t <= to);
  const shared = [
    ...Array.from({ length: count + 1 }, (_, i) => lerp(from, to, i / count)),
    ...(boundaries.length <= count ? boundaries.flatMap(bothSides) : []),
  ];

  // The model keeps one second's state, so every series is read at a time before the next time is
  // asked for.
  const readers = new Map<number, Curve[]>();
  const curves = all.map((series) => {
    const keys = keysWithin(series, window);
    const isCrowded = keys.length > count / 2;
    const curve: Curve = {
      series,
      window,
      times: [],
      values: [],
      keys: isCrowded ? [] : keys,
      low: Infinity,
      high: -Infinity,
      isLogarithmic: false,
    };
    for (const t of new Set([
      ...shared,
      ...(isCrowded ? extremes(series, keys, count) : keys.flatMap(bothSides)),
    ])) {
      readers.set(t, [...(readers.get(t) ?? []), curve]);
    }
    return curve;
  });
  for (const [t, waiting] of [...readers].sort(([a], [b]) => a - b)) {
    for (const curve of waiting) {
      const value = [curve.series.at(t)].flat();
      curve.times.push(t);
      curve.values.push(value);
      curve.low = Math.min(curve.low, ...value);
      curve.high = Math.max(curve.high, ...value);
    }
  }
  for (const curve of curves) {
    curve.isLogarithmic = !curve.series.isColor && curve.low > 0 && curve.high > 100 * curve.low;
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

export function traceCurve(
  { series, window, times, values, keys, low, high, isLogarithmic }: Curve,
  width: number,
  height: number,
): Trace {
  const scale = isLogarithmic ? Math.log : (value: number): number => value;
  const isLevel = high - low <= 1e-9 * Math.abs(high);
  const across = (t: number): number => (t - window.from) / (window.to - window.from);
  const x = (t: number): number => Number((width * across(t)).toFixed(2));
  const y = (value: number): number =>
    Number(
      (isLevel
        ? height / 2
        : (height * (scale(high) - scale(value))) / (scale(high) - scale(low))
      ).toFixed(2),
    );
  return {
    paths: values[0].map((_, part) =>
      times.map((t, i) => `${i === 0 ? "M" : "L"}${x(t)} ${y(values[i][part])}`).join(""),
    ),
    keys: keys.map((t) => ({ x: x(t), y: y(Math.max(...values[spanAt(times, t)])) })),
    stops: series.isColor
      ? times.map((t, i) => ({
          offset: Number(across(t).toFixed(5)),
          color: hexOf(values[i] as Vec3),
        }))
      : [],
  };
}
