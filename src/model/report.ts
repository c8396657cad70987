import type { Vec3 } from "../timeline/color.js";
import { CH } from "../timeline/layout.js";
import type { CellReport } from "./cell.js";
import { directionOf, tripleAt, wrap } from "./math.js";
import type { SkyState } from "./state.js";

/** Degrees: clockwise from north in [0, 360), and up from the horizon. */
export interface Bearing {
  azimuth: number;
  elevation: number;
}

export interface KeyReport extends Bearing {
  source: string;
  color: Vec3;
  /** Towards the light. */
  direction: Vec3;
  intensity: number;
  shadows: boolean;
}

export interface AirReport {
  color: Vec3;
  /** Per metre, at ground level. */
  extinction: number;
  /** Per metre. */
  heightFalloff: number;
  keyScatter: number;
  /** Metres. Air with no extinction reports 1e9. */
  sightline: number;
}

export interface SkyReport {
  sunProxy: Bearing;
  moon: Bearing & { radius: number; phase: number };
  zenithColor: Vec3;
  horizonColor: Vec3;
  /** How much of written zenith and horizon colours shows; the rest is night. */
  daylight: number;
  stars: number;
  physical: number;
}

export interface Report {
  t: number;
  frame: number;
  timecode: string;
  act: string;
  exposure: number;
  key: KeyReport;
  ambient: { color: Vec3; intensity: number };
  sky: SkyReport;
  air: AirReport;
  clouds: { coverage: number };
  cell: CellReport;
  /** Particles a second, by emitter. */
  rates: Record<string, number>;
  /** Particles alive, by emitter. */
  particles: Record<string, number>;
  shimmer: { strength: number; phase: number };
}

export function keyReport({ values, act }: SkyState): KeyReport {
  const azimuth = wrap(values[CH.key.azimuth], 360);
  const elevation = values[CH.key.elevation];
  return {
    source: act.labels["key.source"]!,
    color: tripleAt(values, CH.key.color),
    direction: directionOf(azimuth, elevation),
    azimuth,
    elevation,
    intensity: values[CH.key.intensity],
    shadows: values[CH.key.shadows] > 0,
  };
}

export function airReport({ values }: SkyState): AirReport {
  const { air } = CH;
  return {
    color: tripleAt(values, air.color),
    extinction: values[air.extinction],
    heightFalloff: values[air.heightFalloff],
    keyScatter: values[air.keyScatter],
    sightline: values[air.sightline],
  };
}

export function skyReport({ values }: SkyState): SkyReport {
  const { sunProxy, moon } = CH.sky;
  return {
    sunProxy: {
      azimuth: wrap(values[sunProxy.azimuth], 360),
      elevation: values[sunProxy.elevation],
    },
    moon: {
      azimuth: wrap(values[moon.azimuth], 360),
      elevation: values[moon.elevation],
      radius: values[moon.radius],
      phase: wrap(values[moon.phase], 1),
    },
    zenithColor: tripleAt(values, CH.sky.zenithColor),
    horizonColor: tripleAt(values, CH.sky.horizonColor),
    daylight: values[CH.sky.daylight],
    stars: values[CH.sky.stars],
    physical: values[CH.sky.physical],
  };
}
