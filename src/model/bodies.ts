import { CH } from "../timeline/layout.js";
import type { Timeline } from "../timeline/timeline.js";
import { placeByAlmanac } from "./almanac.js";
import { smoothstep, wrap } from "./math.js";
import { DERIVED, settle } from "./state.js";

/**
 * What `key.source` means to the model. Any word without a meaning of its own is lit as the sun is.
 */
export type Source = "sun" | "moon" | "almanac" | "none";

export const sourceOf = (label: string | undefined): Source =>
  label === "moon" || label === "almanac" || label === "none" ? label : "sun";

/**
 * Under the almanac the key is the sun above this elevation and the moon below it, where neither
 * gives direct light.
 */
const HANDOVER_DEG = -2;

/** Full moon over sun, from their magnitudes: -12.73 and -26.74. */
const FULL_MOONLIGHT = 2.5e-6;

const { sunProxy, moon } = CH.sky;

export const keyIsMoon = (source: Source, values: Float64Array): boolean =>
  source === "moon" || (source === "almanac" && values[sunProxy.elevation] < HANDOVER_DEG);

/** How much of the almanac's key there is: it sinks to nothing wherever it changes body. */
export function almanacPresence(values: Float64Array): number {
  const sunElevation = values[sunProxy.elevation];
  return sunElevation < HANDOVER_DEG
    ? smoothstep(HANDOVER_DEG, -8, sunElevation) * smoothstep(-1, 1, values[moon.elevation])
    : smoothstep(HANDOVER_DEG, 0, sunElevation);
}

/** Places the proxy, the moon and the key, and says how bright the moon is. */
export function placeBodies(
  values: Float64Array,
  source: Source,
  timeline: Timeline,
  t: number,
): void {
  const moonIsPlaced = !Number.isNaN(values[moon.azimuth]) || !Number.isNaN(values[moon.elevation]);
  settle(
    values,
    moon.brightness,
    source === "moon" || source === "almanac" || moonIsPlaced ? 1 : 0,
  );
  if (source === "almanac") {
    placeByAlmanac(values, timeline.place!, timeline.date!.at(t));
    const body = keyIsMoon(source, values) ? moon : sunProxy;
    values[CH.key.azimuth] = values[body.azimuth];
    values[CH.key.elevation] = values[body.elevation];
  }
  settle(values, moon.phase, 0.5);
  settle(values, moon.radius, 0.6);

  const keyBody = source === "moon" ? moon : sunProxy;
  settle(values, keyBody.azimuth, values[CH.key.azimuth]);
  settle(values, keyBody.elevation, values[CH.key.elevation]);
  // The moon's lit limb faces the proxy, so the proxy stands as far round as the phase says.
  settle(values, sunProxy.azimuth, values[moon.azimuth] + 360 * values[moon.phase]);
  settle(values, sunProxy.elevation, -30);
  settle(values, moon.azimuth, values[sunProxy.azimuth] + 180);
  settle(values, moon.elevation, 30);

  // Allen's phase law.
  const phaseAngleDeg = Math.abs(wrap(values[moon.phase], 1) - 0.5) * 360;
  const dimming =
    phaseAngleDeg === 0 ? 1 : 10 ** (-0.4 * (0.026 * phaseAngleDeg + 4e-9 * phaseAngleDeg ** 4));
  values[DERIVED.moonlight] = FULL_MOONLIGHT * dimming * values[moon.brightness];
  settle(values, CH.sky.stars, smoothstep(-4, -15, values[sunProxy.elevation]));
}

/** The moon's light as a share of a full moon's. */
export const moonFullness = (values: Float64Array): number =>
  values[DERIVED.moonlight] / FULL_MOONLIGHT;
