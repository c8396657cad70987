import type { Vec3 } from "../timeline/color.js";
import { CH } from "../timeline/layout.js";
import { Track } from "../timeline/track.js";
import { keyIsMoon, moonFullness, type KeySource } from "./bodies.js";
import * as LIGHT from "./light-layout.js";
import { MOON_TINT, type Light } from "./light.js";
import { clamp, directionOf, dot, lerp, RAD_PER_DEG, smoothstep } from "./math.js";
import { DERIVED, fillDefault, fillDefaultColor } from "./state.js";

/** A colour keyed by the sun's elevation. */
function colorRamp(...stops: [elevationDeg: number, ...color: Vec3][]): Track {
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

const ZENITH = colorRamp(
  [-16, 0.003, 0.007, 0.02],
  [-8, 0.008, 0.02, 0.07],
  [0, 0.04, 0.085, 0.22],
  [10, 0.06, 0.16, 0.42],
  [35, 0.07, 0.2, 0.56],
);
const HORIZON = colorRamp(
  [-16, 0.014, 0.025, 0.05],
  [-8, 0.05, 0.06, 0.13],
  [-3, 0.36, 0.2, 0.2],
  [1, 0.8, 0.42, 0.24],
  [10, 0.72, 0.64, 0.58],
  [35, 0.55, 0.68, 0.85],
);
const SUNLIGHT = colorRamp(
  [0, 1, 0.3, 0.07],
  [5, 1, 0.56, 0.26],
  [15, 1, 0.8, 0.6],
  [40, 1, 0.94, 0.86],
);

/** Rounds the aureole's peak over this share of its radius. */
export const AUREOLE_ROUNDING = 0.2;
/** The aureole's strength overhead. At the horizon it is 1 more. */
export const AUREOLE_OVERHEAD = 0.5;

const DISC_INTENSITY = 60;

const { sky } = CH;
const sunlight: Vec3 = [0, 0, 0];

/**
 * How much of the day is left with the sun at this elevation. Never quite 0, so that it can be
 * divided by.
 */
export function daylightAt(sunElevationDeg: number): number {
  const FULL_DEG = -1;
  const GONE_DEG = -15;
  return 1e-6 + smoothstep(GONE_DEG, FULL_DEG, sunElevationDeg) ** 3;
}

/** Mixes a written colour over the default one, which is already at `shown`. */
function mixInWritten(values: Float64Array, written: number, shown: number): void {
  if (!Number.isNaN(values[written])) {
    for (let c = 0; c < 3; c++) {
      values[shown + c] = lerp(values[shown + c], values[written + c], values[sky.daylight]);
    }
  }
}

function deriveDome(values: Float64Array, source: KeySource): void {
  const AUREOLE_INTENSITY = 0.5;
  // The aureole fades as the top of the disc sinks from the horizon to this elevation.
  const AUREOLE_GONE_DEG = -14;

  const sunElevationDeg = values[sky.sunProxy.elevation];
  ZENITH.writeAt(sunElevationDeg, values, DERIVED.zenith);
  HORIZON.writeAt(sunElevationDeg, values, DERIVED.horizon);
  mixInWritten(values, sky.zenithColor, DERIVED.zenith);
  mixInWritten(values, sky.horizonColor, DERIVED.horizon);
  if (Number.isNaN(values[sky.band.color])) {
    fillDefaultColor(values, sky.band.color, values, DERIVED.horizon);
  } else {
    for (let c = 0; c < 3; c++) {
      const band = sky.band.color + c;
      values[band] = lerp(values[DERIVED.horizon + c], values[band], values[sky.daylight]);
    }
  }

  SUNLIGHT.writeAt(sunElevationDeg, sunlight);
  if (source === "sun") {
    fillDefaultColor(values, sky.disc.color, values, CH.key.color);
  }
  fillDefaultColor(values, sky.disc.color, sunlight);
  fillDefaultColor(values, sky.aureole.color, values, sky.disc.color);
  fillDefault(values, sky.disc.intensity, source === "none" ? 0 : DISC_INTENSITY);
  fillDefault(
    values,
    sky.aureole.intensity,
    values[sky.disc.intensity] > 0 ? AUREOLE_INTENSITY : 0,
  );
  const discTopDeg = sunElevationDeg + values[sky.disc.radius];
  values[sky.aureole.intensity] *= smoothstep(AUREOLE_GONE_DEG, 0, discTopDeg) ** 2;
}

/** Fills in the authored dome's defaults, and writes the light that it gives. */
export function authoredLight(values: Float64Array, source: KeySource, light: Light): void {
  const SUN_INTENSITY = 3.2;
  const FULL_MOON_INTENSITY = 0.3;
  // The elevations between which the key fades as it sinks, on the ground and on the clouds.
  const KEY_FULL_DEG = 9;
  const KEY_GONE_DEG = -1;
  const CLOUD_LIGHT_FULL_DEG = 6;
  const CLOUD_LIGHT_GONE_DEG = -4;
  // The dome's light on the ground has closed forms in place of integrals. These are their
  // coefficients.
  const HORIZON_SHARE_FALLOFF = 5.5;
  const AUREOLE_MAX_STERADIANS = 3;
  // Even from a sun on the horizon, this share of the aureole's light falls on level ground.
  const AUREOLE_MIN_GROUND_SHARE = 0.2;
  // The radiance of the moon's face, which brightens as the stars come out.
  const MOON_FACE_BY_DAY = 0.3;
  const MOON_FACE_BY_NIGHT = 1.5;

  deriveDome(values, source);
  const isMoon = keyIsMoon(source, values);
  const bodyIntensity = isMoon
    ? FULL_MOON_INTENSITY * Math.sqrt(moonFullness(values))
    : SUN_INTENSITY;
  const keyIntensity = source === "none" ? 0 : bodyIntensity;
  const keyElevationDeg = values[CH.key.elevation];
  const shareAtGround = smoothstep(KEY_GONE_DEG, KEY_FULL_DEG, keyElevationDeg);
  const shareAtClouds = smoothstep(CLOUD_LIGHT_GONE_DEG, CLOUD_LIGHT_FULL_DEG, keyElevationDeg);
  SUNLIGHT.writeAt(keyElevationDeg, sunlight);

  // The cosine-weighted share of the dome that has the horizon's colour.
  const heightRad = values[sky.horizonHeight] * RAD_PER_DEG;
  const horizonShare =
    (2 * heightRad * heightRad) / (1 + HORIZON_SHARE_FALLOFF * heightRad * heightRad);

  // The aureole's irradiance, and the share of it that level ground takes.
  const radiusRad = (values[sky.aureole.radius] + values[sky.disc.radius] / 2) * RAD_PER_DEG;
  const widestGlow = values[sky.aureole.intensity] * AUREOLE_MAX_STERADIANS;
  const glow = (widestGlow * radiusRad * radiusRad) / (1 + radiusRad * radiusRad);
  const sunMu = Math.sin(values[sky.sunProxy.elevation] * RAD_PER_DEG);
  const groundShare = clamp(sunMu, AUREOLE_MIN_GROUND_SHARE, 1);

  const secondDisc = DISC_INTENSITY * Math.sqrt(values[sky.secondSun.brightness]);
  const moonFace =
    values[sky.moon.brightness] * lerp(MOON_FACE_BY_DAY, MOON_FACE_BY_NIGHT, values[sky.stars]);

  for (let c = 0; c < 3; c++) {
    const direct = keyIntensity * (isMoon ? MOON_TINT[c] : sunlight[c]);
    const zenith = values[DERIVED.zenith + c];
    const horizon = values[DERIVED.horizon + c];
    const aureole = values[sky.aureole.color + c];
    light[LIGHT.key + c] = direct * shareAtGround;
    light[LIGHT.onDeck + c] = direct * shareAtClouds;
    light[LIGHT.onCirrus + c] = direct * shareAtClouds;
    light[LIGHT.zenith + c] = zenith;
    light[LIGHT.horizon + c] = horizon;
    light[LIGHT.sunward + c] = 0.5 * glow * aureole * (1 - groundShare);
    light[LIGHT.sky + c] =
      Math.PI * lerp(zenith, horizon, horizonShare) + glow * groundShare * aureole;
    light[LIGHT.disc + c] = values[sky.disc.intensity] * values[sky.disc.color + c];
    light[LIGHT.secondDisc + c] = secondDisc * values[sky.secondSun.color + c];
    light[LIGHT.moonFace + c] = moonFace * values[sky.moon.color + c];
  }
}

/** The authored dome without its disc. shaders/lib/authored.glsl has its twin. */
export function authoredRadiance(values: Float64Array, view: Readonly<Vec3>): Vec3 {
  const elevationDeg = Math.asin(clamp(view[1], 0, 1)) / RAD_PER_DEG;
  const falloff = Math.exp(-elevationDeg / values[sky.horizonHeight]);
  const falloffOverhead = Math.exp(-90 / values[sky.horizonHeight]);
  const horizonShare = (falloff - falloffOverhead) / (1 - falloffOverhead);
  const bandShare = Math.exp(-elevationDeg / values[sky.band.height]) * (1 - elevationDeg / 90);

  const sun = directionOf(values[sky.sunProxy.azimuth], values[sky.sunProxy.elevation]);
  const fromSunDeg = Math.acos(clamp(dot(view, sun), -1, 1)) / RAD_PER_DEG;
  const fromDiscDeg = Math.max(0, fromSunDeg - values[sky.disc.radius]);
  const radii = fromDiscDeg / values[sky.aureole.radius];
  const roundedRadii = Math.sqrt(radii * radii + AUREOLE_ROUNDING ** 2) - AUREOLE_ROUNDING;
  const glow =
    values[sky.aureole.intensity] * Math.exp(-roundedRadii) * (AUREOLE_OVERHEAD + horizonShare);

  return [0, 1, 2].map((c) => {
    const gradient = lerp(values[DERIVED.zenith + c], values[DERIVED.horizon + c], horizonShare);
    const dome = lerp(gradient, values[sky.band.color + c], bandShare);
    return dome + glow * values[sky.aureole.color + c];
  }) as Vec3;
}
