import type { Act } from "../timeline/acts.js";
import { ACT_WIDTH, layOut } from "../timeline/layout.js";
import { color, number } from "../timeline/spec.js";

const derived = layOut(
  {
    zenith: color("The authored dome overhead, as it shows."),
    horizon: color("The authored dome at the horizon, as it shows."),
    airColorWritten: number(
      "1 where `air.color` is written, 0 where the air takes the sky's colour in each direction.",
    ),
    disc: color("The radiance of the proxy's disc."),
    secondDisc: color("The radiance of the second sun's disc."),
    moonFace: color("The radiance of the moon's lit face."),
    moonlight: number("The moon's light above the air, as a share of the sun's."),
    clearSkyRadiance: color("The mean radiance of the sky above the clouds."),
    cloudBaseRadiance: color("The mean radiance of the sky from under them."),
    ambientSunwardGain: color(
      "The share of the ambient that a surface gains by facing the proxy's azimuth.",
    ),
    cloudLight: {
      azimuth: number(
        "The light that falls on the clouds: the key, or a sun that has set for the ground but not for them.",
      ),
      elevation: number(""),
      onDeck: color("Its irradiance at the deck."),
      onCirrus: color("Its irradiance at the high layer."),
    },
  },
  ACT_WIDTH,
);

/**
 * Where each value that no timeline writes lies in a state's `values`. All are in three.js units.
 */
export const DERIVED = derived.offsets;
export const STATE_WIDTH = derived.end;

/** Everything that one second calls for, with every default filled in. */
export interface SkyState {
  /** Held within the film. */
  t: number;
  act: Act;
  /** The act being blended from, while `blend` is under 1. */
  before: Act;
  /** How far `act` has taken over, from 0 to 1. */
  blend: number;
  /** Read with `CH` and `DERIVED`. */
  readonly values: Float64Array;
}

/** Gives a channel its derived default, unless it was written. */
export function settle(values: Float64Array, offset: number, fallback: number): void {
  if (Number.isNaN(values[offset])) {
    values[offset] = fallback;
  }
}

export function settleColor(
  values: Float64Array,
  offset: number,
  fallback: ArrayLike<number>,
  from = 0,
): void {
  if (Number.isNaN(values[offset])) {
    for (let c = 0; c < 3; c++) values[offset + c] = fallback[from + c];
  }
}
