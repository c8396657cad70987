/** Where each colour lies in a `Light`. All are in three.js units. */
export const LIGHT = {
  /** Irradiance from the key, facing it. */
  key: 0,
  /** Irradiance from the clear sky on level ground. */
  sky: 3,
  /** What a surface gains by facing the proxy's azimuth. */
  lean: 6,
  zenith: 9,
  horizon: 12,
  disc: 15,
  secondDisc: 18,
  moonFace: 21,
  onDeck: 24,
  onCirrus: 27,
  length: 30,
} as const;

/**
 * The light that one kind of sky, authored or physical, would give. `sky.physical` mixes the two.
 */
export type Light = Float64Array;

export const createLight = (): Light => new Float64Array(LIGHT.length);

/** Moonlight as film shows it: the eye's night vision leans to blue. */
export const MOON_TINT = [0.7, 1.02, 1.65] as const;
