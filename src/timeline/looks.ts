import type { ACT_CHANNELS } from "./channels.js";
import type { GroupInput } from "./spec.js";

/** Skies that an act can start from. Each is what an act could have written itself. */
export const LOOKS = {
  "clear-noon": {
    key: { azimuth: 200, elevation: 64 },
    sky: { haze: 0.05 },
    clouds: { coverage: 0.22 },
  },
  "golden-hour": {
    key: { azimuth: 332, elevation: 4.5 },
    sky: { haze: 0.1 },
    air: { sightline: 25_000, keyScatter: 0.5 },
    clouds: { coverage: 0.3, height: 1800, thickness: 800, cirrus: 0.35 },
  },
  "blue-hour": {
    key: { azimuth: 335, elevation: -5 },
    sky: { ozone: 400, moon: { azimuth: 18, elevation: 17, phase: 0.13 } },
    clouds: { coverage: 0.1, thickness: 500 },
  },
  moonlit: {
    key: { source: "moon", azimuth: 20, elevation: 20 },
    air: { sightline: 9000, heightFalloff: 0.01 },
    clouds: { coverage: 0.2, thickness: 600, density: 0.5 },
  },
  overcast: {
    air: { sightline: 12_000 },
    clouds: { coverage: 1, height: 900, thickness: 900 },
  },
  storm: {
    key: { azimuth: 300, elevation: 18 },
    sky: { compensation: -0.9 },
    air: { sightline: 7000, wind: { speed: 14 } },
    clouds: { coverage: 0.9, height: 700, thickness: 2600, density: 2, color: [0.72, 0.8, 0.92], churn: 12, lightning: 0.25 },
  },
  fog: {
    key: { azimuth: 340, elevation: 13 },
    air: { sightline: 70, heightFalloff: 0.03, keyScatter: 0.5, skyDistance: 300 },
  },
  wildfire: {
    key: { azimuth: 345, elevation: 19 },
    sky: { haze: 1.9, hazeColor: [0.93, 0.68, 0.34], hazeExponent: 1.9, compensation: -0.3 },
    air: { sightline: 2500 },
    clouds: { coverage: 0.45, height: 900, thickness: 900, density: 0.25, color: [0.5, 0.36, 0.26] },
  },
  mars: {
    key: { azimuth: 335, elevation: 20 },
    sky: { gas: 0.02, ozone: 0, haze: 0.5, hazeColor: [0.96, 0.8, 0.55], hazeExponent: -0.2, hazeDispersion: 0.16, hazeForward: 0.66, groundAlbedo: [0.3, 0.14, 0.06], disc: { radius: 0.2 } },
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
