import type { Vec3 } from "../timeline/color.js";
import { CH } from "../timeline/layout.js";
import { Track } from "../timeline/track.js";
import { keyIsMoon, moonFullness, type Source } from "./bodies.js";
import { LIGHT, MOON_TINT, type Light } from "./light.js";
import { clamp, directionOf, dot, lerp, RAD_PER_DEG, smoothstep } from "./math.js";
import { DERIVED, settle, settleColor } from "./state.js";

/** A colour keyed by the sun's elevation. */
function ramp(...stops: [elevationDeg: number, ...color: Vec3][]): Track {
  const times = Float64Array.from(stops, ([elevation]) => elevation);
  const values = Float64Array.from(stops.flatMap((stop) => stop.slice(1)));
  return new Track({
    width: 3,
    times,
    values,
    eases: [],
    min: 0,
    max: Infinity,
    clock: "film",
    path: [],
  });
}

const ZENITH = ramp(
  [-16, 0.003, 0.007, 0.02],
  [-8, 0.008, 0.02, 0.07],
  [0, 0.04, 0.085, 0.22],
  [10, 0.06, 0.16, 0.42],
  [35, 0.07, 0.2, 0.56],
);
const HORIZON = ramp(
  [-16, 0.014, 0.025, 0.05],
  [-8, 0.05, 0.06, 0.13],
  [-3, 0.36, 0.2, 0.2],
  [1, 0.8, 0.42, 0.24],
  [10, 0.72, 0.64, 0.58],
  [35, 0.55, 0.68, 0.85],
);
const SUNLIGHT = ramp(
  [0, 1, 0.3, 0.07],
  [5, 1, 0.56, 0.26],
  [15, 1, 0.8, 0.6],
  [40, 1, 0.94, 0.86],
);

/** Rounds the aureole's peak over this share of its radius. */
export const AUREOLE_ROUNDING = 0.2;
/** The aureole's strength overhead. At the horizon it is 1 more. */
export const AUREOLE_OVERHEAD = 0.5;

const SUN_INTENSITY = 3.2;
const MOON_INTENSITY = 0.3;

const { sky } = CH;
const sunlight: Vec3 = [0, 0, 0];

/**
 * How much of the day is left with the sun at this elevation. Never quite 0, so that it can be
 * divided by.
 */
export const daylightAt = (sunElevationDeg: number): number =>
  1e-6 + smoothstep(-15, -1, sunElevationDeg) ** 3;

/** Mixes a written colour over the default one, which is already at `shown`. */
function showWritten(values: Float64Array, written: number, shown: number): void {
  if (!Number.isNaN(values[written])) {
    for (let c = 0; c < 3; c++) {
      values[shown + c] = lerp(values[shown + c], values[written + c], values[sky.daylight]);
    }
  }
}

function settleDome(values: Float64Array, source: Source): void {
  const sunElevation = values[sky.sunProxy.elevation];
  ZENITH.into(sunElevation, values, DERIVED.zenith);
  HORIZON.into(sunElevation, values, DERIVED.horizon);
  showWritten(values, sky.zenithColor, DERIVED.zenith);
  showWritten(values, sky.horizonColor, DERIVED.horizon);
  if (Number.isNaN(values[sky.band.color])) {
    settleColor(values, sky.band.color, values, DERIVED.horizon);
  } else {
    for (let c = 0; c < 3; c++) {
      values[sky.band.color + c] = lerp(
        values[DERIVED.horizon + c],
        values[sky.band.color + c],
        values[sky.daylight],
      );
    }
  }

  SUNLIGHT.into(sunElevation, sunlight);
  if (source === "sun") {
    settleColor(values, sky.disc.color, values, CH.key.color);
  }
  settleColor(values, sky.disc.color, sunlight);
  settleColor(values, sky.aureole.color, values, sky.disc.color);
  settle(values, sky.disc.intensity, source === "none" ? 0 : 60);
  settle(values, sky.aureole.intensity, values[sky.disc.intensity] > 0 ? 0.5 : 0);
  values[sky.aureole.intensity] *= smoothstep(-14, 0, sunElevation + values[sky.disc.radius]) ** 2;
}

/** Fills in the authored dome's defaults, and writes the light that it gives. */
export function authoredLight(values: Float64Array, source: Source, light: Light): void {
  settleDome(values, source);
  const isMoon = keyIsMoon(source, values);
  const elevation = values[CH.key.elevation];
  const strength =
    source === "none"
      ? 0
      : isMoon
        ? MOON_INTENSITY * Math.sqrt(moonFullness(values))
        : SUN_INTENSITY;
  const atGround = smoothstep(-1, 9, elevation);
  const atClouds = smoothstep(-4, 6, elevation);
  SUNLIGHT.into(elevation, sunlight);

  // The cosine-weighted share of the dome that has the horizon's colour, and the aureole's spread
  // over the ground.
  const height = values[sky.horizonHeight] * RAD_PER_DEG;
  const horizonShare = (2 * height * height) / (1 + 5.5 * height * height);
  const spread = (values[sky.aureole.radius] + values[sky.disc.radius] / 2) * RAD_PER_DEG;
  const glow = (values[sky.aureole.intensity] * 3 * spread * spread) / (1 + spread * spread);
  const glowOnGround = clamp(Math.sin(values[sky.sunProxy.elevation] * RAD_PER_DEG), 0.2, 1);
  const face = values[sky.moon.brightness] * lerp(0.3, 1.5, values[sky.stars]);

  for (let c = 0; c < 3; c++) {
    const beam = strength * (isMoon ? MOON_TINT[c] : sunlight[c]);
    light[LIGHT.key + c] = beam * atGround;
    light[LIGHT.onDeck + c] = light[LIGHT.onCirrus + c] = beam * atClouds;
    light[LIGHT.zenith + c] = values[DERIVED.zenith + c];
    light[LIGHT.horizon + c] = values[DERIVED.horizon + c];
    light[LIGHT.lean + c] = 0.5 * glow * values[sky.aureole.color + c] * (1 - glowOnGround);
    light[LIGHT.sky + c] =
      Math.PI * lerp(values[DERIVED.zenith + c], values[DERIVED.horizon + c], horizonShare) +
      glow * glowOnGround * values[sky.aureole.color + c];
    light[LIGHT.disc + c] = values[sky.disc.intensity] * values[sky.disc.color + c];
    light[LIGHT.secondDisc + c] =
      60 * Math.sqrt(values[sky.secondSun.brightness]) * values[sky.secondSun.color + c];
    light[LIGHT.moonFace + c] = face * values[sky.moon.color + c];
  }
}

/** The authored dome without its disc. `skyAuthored` in the shaders is its twin. */
export function authoredRadiance(values: Float64Array, view: Readonly<Vec3>): Vec3 {
  const elevation = Math.asin(clamp(view[1], 0, 1)) / RAD_PER_DEG;
  const overhead = Math.exp(-90 / values[sky.horizonHeight]);
  const low = (Math.exp(-elevation / values[sky.horizonHeight]) - overhead) / (1 - overhead);
  const band = Math.exp(-elevation / values[sky.band.height]) * (1 - elevation / 90);
  const sun = directionOf(values[sky.sunProxy.azimuth], values[sky.sunProxy.elevation]);
  const apart =
    Math.max(0, Math.acos(clamp(dot(view, sun), -1, 1)) / RAD_PER_DEG - values[sky.disc.radius]) /
    values[sky.aureole.radius];
  const glow =
    values[sky.aureole.intensity] *
    Math.exp(-Math.sqrt(apart * apart + AUREOLE_ROUNDING ** 2) + AUREOLE_ROUNDING) *
    (AUREOLE_OVERHEAD + low);
  return [0, 1, 2].map(
    (c) =>
      lerp(
        lerp(values[DERIVED.zenith + c], values[DERIVED.horizon + c], low),
        values[sky.band.color + c],
        band,
      ) +
      glow * values[sky.aureole.color + c],
  ) as Vec3;
}
