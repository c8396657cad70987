// Where each colour lies in a `Light`. All are in three.js units. Import it as `* as LIGHT`, so
// that a bundler inlines the numbers.

/** Irradiance from the key, facing it. */
export const key = 0;
/** Irradiance from the clear sky on level ground. */
export const sky = 3;
/** What a surface gains by facing the proxy's azimuth. */
export const sunward = 6;
/** Radiances. */
export const zenith = 9;
export const horizon = 12;
export const disc = 15;
export const secondDisc = 18;
export const moonFace = 21;
/** Direct irradiance on the cloud deck, and on the cirrus. */
export const onDeck = 24;
export const onCirrus = 27;
export const length = 30;
