import { CH } from "../timeline/layout.js";
import { smoothstep } from "./math.js";

export const CIRRUS_HEIGHT_M = 8000;

/** Extinction per metre in the heart of a cloud of density 1. */
export const CLOUD_EXTINCTION_PER_M = 0.02;

/** The share of the light on a cloud's top that leaves by its base. */
export function cloudTransmission(values: Float64Array): number {
  // The share of a cloud's full optical depth that counts for the light through it.
  const TRANSMISSION_DEPTH_SHARE = 0.6;
  // 3/4 (1 - g) in the two-stream estimate, for an anisotropy g of 0.85.
  const TWO_STREAM_FACTOR = 0.11;

  const extinctionPerM = CLOUD_EXTINCTION_PER_M * values[CH.clouds.density];
  const opticalDepth = extinctionPerM * values[CH.clouds.thickness] * TRANSMISSION_DEPTH_SHARE;
  return 1 / (1 + TWO_STREAM_FACTOR * opticalDepth);
}

/** The share of the sky that cloud really hides: a thin veil hides little. */
export function deckCover(values: Float64Array): number {
  // The share of a cloud's full optical depth that counts for what it hides.
  const COVER_DEPTH_SHARE = 0.4;

  const coverage = values[CH.clouds.coverage];
  if (coverage === 0) {
    return 0;
  }
  const extinctionPerM = CLOUD_EXTINCTION_PER_M * values[CH.clouds.density];
  const opticalDepth = extinctionPerM * values[CH.clouds.thickness] * COVER_DEPTH_SHARE;
  return coverage * (1 - Math.exp(-opticalDepth));
}

/** How far the deck has closed: at 1 no direct light comes through, and the horizon is grey. */
export function deckClosure(values: Float64Array): number {
  // The deck closes as its cover grows from the first of these to the second.
  const CLOSING_COVER = 0.55;
  const CLOSED_COVER = 0.98;

  return smoothstep(CLOSING_COVER, CLOSED_COVER, deckCover(values));
}

/** The share of all light that reaches the ground. */
export function deckTransmission(values: Float64Array): number {
  // Of the light that a closed deck's clouds would stop, the share that the ground loses.
  const CLOSED_DECK_LOSS = 0.9;

  return 1 - deckClosure(values) * (1 - cloudTransmission(values)) * CLOSED_DECK_LOSS;
}
