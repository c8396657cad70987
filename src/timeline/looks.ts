import type { ACT_CHANNELS } from "./channels.js";
import type { GroupInput } from "./spec.js";

/** Skies that an act can start from. Each is what an act could have written itself. */
export const LOOKS = {
  "clear-noon": {
    key: { azimuth: 200, elevation: 64 },
    sky: { haze: 0.05 },
    clouds: { coverage: 0.13, thickness: 1000 },
  },
  "golden-hour": {
    key: { azimuth: 328, elevation: 3 },
    sky: { haze: 0.08 },
    air: { sightline: 40_000, keyScatter: 0.3 },
    clouds: { coverage: 0.3, height: 1800, thickness: 800, cirrus: 0.35 },
  },
  "blue-hour": {
    key: { azimuth: 335, elevation: -6.5 },
    sky: {
      ozone: 400,
      compensation: -1,
      groundAlbedo: [0.3, 0.3, 0.3],
      moon: { azimuth: 18, elevation: 17, phase: 0.13 },
    },
    clouds: { coverage: 0.1, thickness: 500 },
  },
  moonlit: {
    key: { source: "moon", azimuth: 20, elevation: 20 },
    sky: { groundAlbedo: [0.2, 0.2, 0.2] },
    air: { sightline: 9000, heightFalloff: 0.01 },
    clouds: { coverage: 0.14, thickness: 500, density: 0.4, offset: [-900, 0, 0] },
  },
  overcast: {
    air: { sightline: 12_000 },
    clouds: { coverage: 1, height: 900, thickness: 900, color: [0.86, 0.93, 1] },
  },
  storm: {
    key: { azimuth: 300, elevation: 18 },
    sky: { compensation: -0.5, groundAlbedo: [0.16, 0.16, 0.16] },
    air: { sightline: 9000, keyScatter: 0.05, skyDistance: 1500, wind: { speed: 14 } },
    clouds: {
      coverage: 0.9,
      height: 700,
      thickness: 2600,
      density: 2,
      color: [0.62, 0.76, 0.96],
      churn: 12,
      lightning: 0.25,
    },
  },
  fog: {
    key: { azimuth: 328, elevation: 16 },
    sky: { compensation: -0.5 },
    air: { sightline: 70, heightFalloff: 0.03, keyScatter: 0.2, skyDistance: 300 },
  },
  wildfire: {
    key: { azimuth: 345, elevation: 19 },
    sky: { haze: 1.25, hazeColor: [0.93, 0.76, 0.5], hazeExponent: 1.7, compensation: -0.2 },
    air: { sightline: 4000, skyDistance: 1200 },
    clouds: {
      coverage: 0.45,
      height: 450,
      thickness: 500,
      scale: 0.6,
      density: 0.5,
      color: [0.3, 0.22, 0.17],
    },
  },
  mars: {
    key: { azimuth: 333, elevation: 20 },
    sky: {
      gas: 0.02,
      ozone: 0,
      haze: 0.5,
      hazeColor: [0.96, 0.8, 0.55],
      hazeExponent: -0.2,
      hazeDispersion: 0.16,
      compensation: -0.6,
      hazeForward: 0.66,
      groundAlbedo: [0.3, 0.14, 0.06],
      disc: { radius: 0.2 },
    },
    air: { sightline: 30_000, keyScatter: 0.1 },
  },
  space: {
    key: { azimuth: 328, elevation: 18 },
    sky: { gas: 0, ozone: 0, haze: 0, stars: 1, milkyWay: 1.6 },
    air: { extinction: 0 },
  },
} satisfies Record<string, GroupInput<typeof ACT_CHANNELS>>;

export type LookName = keyof typeof LOOKS;

export const LOOK_NAMES = Object.keys(LOOKS) as LookName[];
