import { CH } from "../timeline/layout.js";
import type { Timeline } from "../timeline/timeline.js";
import { placeByAlmanac } from "./almanac.js";
import { smoothstep, wrap } from "./math.js";
import { DERIVED, fillDefault } from "./state.js";

/**
 * What `key.source` means to the model. Any word without a meaning of its own is lit as the sun is.
 */
export type KeySource = "sun" | "moon" | "almanac" | "none";

export const keySourceOf = (label: string | undefined): KeySource =>
  label === "moon" || label === "almanac" || label === "none" ? label : "sun";

/**
 * Under the almanac the key is the sun above this elevation and the moon below it, where neither
 * gives direct light.
 */
const HANDOVER_DEG = -2;

/** Full moon over sun, from their magnitudes: -12.73 and -26.74. */
const FULL_MOONLIGHT = 2.5e-6;

const { sunProxy, moon } = CH.sky;

export const keyIsMoon = (source: KeySource, values: Float64Array): boolean =>
  source === "moon" || (source === "almanac" && values[sunProxy.elevation] < HANDOVER_DEG);

/** How much of the almanac's key there is: it sinks to nothing wherever it changes body. */
export function almanacPresence(values: Float64Array): number {
  // With the sun this low, the almanac's moon has its full strength as the key.
  const MOON_KEY_FULL_DEG = -8;
  // The moon's light rises and sets within this of the horizon.
  const MOONRISE_DEG = 1;

  const sunElevationDeg = values[sunProxy.elevation];
  if (sunElevationDeg >= HANDOVER_DEG) {
    return smoothstep(HANDOVER_DEG, 0, sunElevationDeg);
  }
  const night = smoothstep(HANDOVER_DEG, MOON_KEY_FULL_DEG, sunElevationDeg);
  return night * smoothstep(-MOONRISE_DEG, MOONRISE_DEG, values[moon.elevation]);
}

/** Places the proxy, the moon and the key, and says how bright the moon is. */
export function placeBodies(
  values: Float64Array,
  source: KeySource,
  timeline: Timeline,
  t: number,
): void {
  // The stars come out as the sun sinks from the first elevation to the second.
  const FIRST_STARS_DEG = -4;
  const ALL_STARS_DEG = -15;
  const FULL_PHASE = 0.5;
  const DEFAULT_MOON_RADIUS_DEG = 0.6;
  // Where the body that is not the key stands, unless it is written.
  const DEFAULT_MOON_ELEVATION_DEG = 30;
  const NIGHT_SUN_ELEVATION_DEG = -30;

  const moonIsPlaced = !Number.isNaN(values[moon.azimuth]) || !Number.isNaN(values[moon.elevation]);
  const hasMoon = source === "moon" || source === "almanac" || moonIsPlaced;
  fillDefault(values, moon.brightness, hasMoon ? 1 : 0);
  if (source === "almanac") {
    placeByAlmanac(values, timeline.place!, timeline.date!.at(t));
    const body = keyIsMoon(source, values) ? moon : sunProxy;
    values[CH.key.azimuth] = values[body.azimuth];
    values[CH.key.elevation] = values[body.elevation];
  }
  fillDefault(values, moon.phase, FULL_PHASE);
  fillDefault(values, moon.radius, DEFAULT_MOON_RADIUS_DEG);

  const keyBody = source === "moon" ? moon : sunProxy;
  fillDefault(values, keyBody.azimuth, values[CH.key.azimuth]);
  fillDefault(values, keyBody.elevation, values[CH.key.elevation]);
  // The moon's lit limb faces the proxy, so the proxy stands as far round as the phase says.
  fillDefault(values, sunProxy.azimuth, values[moon.azimuth] + 360 * values[moon.phase]);
  fillDefault(values, sunProxy.elevation, NIGHT_SUN_ELEVATION_DEG);
  fillDefault(values, moon.azimuth, values[sunProxy.azimuth] + 180);
  fillDefault(values, moon.elevation, DEFAULT_MOON_ELEVATION_DEG);

  // Allen's phase law gives the magnitudes by which the moon is fainter than when it is full.
  const phaseAngleDeg = Math.abs(wrap(values[moon.phase], 1) - FULL_PHASE) * 360;
  let dimming = 1;
  if (phaseAngleDeg !== 0) {
    const magnitudes = 0.026 * phaseAngleDeg + 4e-9 * phaseAngleDeg ** 4;
    dimming = 10 ** (-0.4 * magnitudes);
  }
  values[DERIVED.moonlight] = FULL_MOONLIGHT * dimming * values[moon.brightness];
  const stars = smoothstep(FIRST_STARS_DEG, ALL_STARS_DEG, values[sunProxy.elevation]);
  fillDefault(values, CH.sky.stars, stars);
}

/** The moon's light as a share of a full moon's. */
export const moonFullness = (values: Float64Array): number =>
  values[DERIVED.moonlight] / FULL_MOONLIGHT;
