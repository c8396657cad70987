import type { Act } from "../timeline/acts.js";
import { ACT_WIDTH, layOut } from "../timeline/layout.js";
import { color, number } from "../timeline/spec.js";

// No timeline writes these, so they need a width but no description at run time.
const COLOR = color("");
const NUMBER = number("");

const derived = layOut(
  {
    /** The authored dome as it shows, overhead and at the horizon. */
    zenith: COLOR,
    horizon: COLOR,
    /** 1 where `air.color` is written, 0 where the air takes the sky's colour in each direction. */
    airColorWritten: NUMBER,
    /** The radiance of the proxy's disc, the second sun's, and the moon's lit face. */
    disc: COLOR,
    secondDisc: COLOR,
    moonFace: COLOR,
    /** The moon's light above the atmosphere, as a share of the sun's. */
    moonlight: NUMBER,
    /** The mean radiance of the sky above the clouds, and from under them. */
    clearSkyRadiance: COLOR,
    cloudBaseRadiance: COLOR,
    /** The share of the ambient that a surface gains by facing the proxy's azimuth. */
    ambientSunwardGain: COLOR,
    /** The light on the clouds: the key, or a sun that has set for the ground but not for them. */
    cloudLight: {
      azimuth: NUMBER,
      elevation: NUMBER,
      /** Its irradiance at the deck, and at the cirrus. */
      onDeck: COLOR,
      onCirrus: COLOR,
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

/** Gives a channel its derived default, unless it was written. One that was not holds NaN. */
export function fillDefault(values: Float64Array, offset: number, fallback: number): void {
  if (Number.isNaN(values[offset])) {
    values[offset] = fallback;
  }
}

export function fillDefaultColor(
  values: Float64Array,
  offset: number,
  fallback: ArrayLike<number>,
  from = 0,
): void {
  if (Number.isNaN(values[offset])) {
    for (let c = 0; c < 3; c++) {
      values[offset + c] = fallback[from + c];
    }
  }
}
