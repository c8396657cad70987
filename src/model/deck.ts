import { CH } from "../timeline/layout.js";
import { smoothstep } from "./math.js";

export const CIRRUS_HEIGHT_M = 8000;

/** Extinction per metre in the heart of a cloud of density 1. */
export const CLOUD_EXTINCTION_PER_M = 0.02;

/**
 * The share of the light on a cloud's top that leaves by its base (the two-stream estimate, for g =
 * 0.85).
 */
export function cloudTransmission(values: Float64Array): number {
  const opticalDepth =
    CLOUD_EXTINCTION_PER_M * values[CH.clouds.density] * values[CH.clouds.thickness] * 0.6;
  return 1 / (1 + 0.11 * opticalDepth);
}

/** The share of the sky that cloud really hides: a thin veil hides little. */
export function deckCover(values: Float64Array): number {
  const coverage = values[CH.clouds.coverage];
  return coverage === 0
    ? 0
    : coverage *
        (1 -
          Math.exp(
            -CLOUD_EXTINCTION_PER_M * values[CH.clouds.density] * values[CH.clouds.thickness] * 0.4,
          ));
}

/** How far the deck has closed: at 1 no direct light comes through, and the horizon is grey. */
export const deckClosure = (values: Float64Array): number =>
  smoothstep(0.55, 0.98, deckCover(values));

/** The share of all light that reaches the ground. */
export const deckTransmission = (values: Float64Array): number =>
  1 - deckClosure(values) * (1 - cloudTransmission(values)) * 0.9;
