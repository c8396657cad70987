// Where each colour lies in a summary of the sky under one sun. Import it as `* as SUMMARY`, so
// that a bundler inlines the numbers.

/** Lux on level ground, without the disc. */
export const irradiance = 0;
/** Lux on an upright surface that faces the light, and on one that faces away. */
export const facing = 3;
export const away = 6;
/** cd/m2. */
export const zenith = 9;
export const horizon = 12;
export const length = 15;
