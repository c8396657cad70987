import * as LIGHT from "./light-layout.js";

/**
 * The light that one kind of sky, authored or physical, would give. `sky.physical` mixes the two.
 */
export type Light = Float64Array;

export const createLight = (): Light => new Float64Array(LIGHT.length);

/** Moonlight as film shows it: the eye's night vision leans to blue. */
export const MOON_TINT = [0.7, 1.02, 1.65] as const;
