import type { CellObject } from "../timeline/cell.js";
import type { Vec3 } from "../timeline/color.js";
import { CH } from "../timeline/layout.js";
import type { Track } from "../timeline/track.js";
import { lerp, RAD_PER_DEG, wrap } from "./math.js";
import type { SkyState } from "./state.js";

export const MOON_DISTANCE_M = 9000;

/** One object of the sky cell at one second. Angles are degrees. */
export interface CellObjectReport extends Pick<
  CellObject,
  "begin" | "end" | "beginAngle" | "endAngle"
> {
  /** Whether its window is open. */
  visible: boolean;
  /** From 0 to 1 through the window. Outside it, that of the nearer end. */
  progress: number;
  angle: number;
  pitch: number;
  opacity: number;
  luminosity: number;
  maxBrightness: number;
  textureOffset: [number, number];
}

export interface CellReport {
  dayFraction: number;
  objects: Record<string, CellObjectReport>;
}

const dayOf = ({ values }: SkyState): number => wrap(values[CH.sky.dayFraction], 1);

/** The time to read one of an object's tracks at: the film's, or the day's. */
export const clockOf = (track: Track, state: SkyState): number =>
  track.clock === "day" ? dayOf(state) : state.t;
export const valueOf = (track: Track, state: SkyState): number => track.at(clockOf(track, state));

/** Reads `object`, into `out` when one is given. */
export function readCellObject(
  object: CellObject,
  state: SkyState,
  out?: CellObjectReport,
): CellObjectReport {
  const { begin, end, beginAngle, endAngle, tracks, scroll } = object;
  out ??= {
    begin,
    end,
    beginAngle,
    endAngle,
    visible: true,
    progress: 0,
    angle: 0,
    pitch: 0,
    opacity: 1,
    luminosity: 1,
    maxBrightness: 1,
    textureOffset: [0, 0],
  };
  const day = dayOf(state);
  const length = end < begin ? end + 1 - begin : end - begin;
  const elapsed = day < begin ? day + 1 - begin : day - begin;
  out.visible = length === 0 || elapsed < length;
  if (length === 0) {
    out.progress = 0;
  } else if (out.visible) {
    out.progress = elapsed / length;
  } else {
    const isNearerEnd = elapsed - length < 1 - elapsed;
    out.progress = isNearerEnd ? 1 : 0;
  }
  out.angle = lerp(beginAngle, endAngle, out.progress);
  // Adding 0, here and below, turns -0, which JSON cannot hold, into 0.
  out.pitch = object.peak * Math.sin(Math.PI * out.progress) + 0;
  out.opacity = valueOf(tracks.opacity, state) * state.values[CH.sky.cellOpacity];
  out.luminosity = valueOf(tracks.luminosity, state);
  out.maxBrightness = valueOf(tracks.maxBrightness, state);
  for (let i = 0; i < 2; i++) {
    out.textureOffset[i] = scroll[i] * state.t + 0;
  }
  return out;
}

export function cellReport(objects: readonly CellObject[], state: SkyState): CellReport {
  const report: CellReport = { dayFraction: dayOf(state), objects: {} };
  for (const object of objects) {
    report.objects[object.name] = readCellObject(object, state);
  }
  return report;
}

/**
 * Turns the pair of `point`'s coordinates at `from` and `to`, so that the first axis goes towards
 * the second.
 */
function rotate(point: Vec3, from: number, to: number, degrees: number): void {
  const cos = Math.cos(degrees * RAD_PER_DEG);
  const sin = Math.sin(degrees * RAD_PER_DEG);
  const first = point[from];
  point[from] = first * cos - point[to] * sin;
  point[to] = first * sin + point[to] * cos;
}

/**
 * Carries an authored point along its object's arc, in place. `azimuth` is the object's authored
 * bearing, which an arch lifts.
 */
export function alongArc(
  point: Vec3,
  { axis }: CellObject,
  { angle, pitch }: CellObjectReport,
  azimuth: number,
): Vec3 {
  const X = 0;
  const Y = 1;
  const Z = 2;

  if (axis === "north") {
    rotate(point, X, Y, angle);
  } else {
    rotate(point, X, Z, -azimuth);
    rotate(point, Y, Z, pitch);
    rotate(point, X, Z, azimuth + angle);
  }
  return point;
}
