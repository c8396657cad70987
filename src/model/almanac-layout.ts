// Where each number lies in a sample of the ephemeris. Lengths are in AU from the Earth's centre,
// in the equatorial axes of the date. Import it as `* as SAMPLE`, so that a bundler inlines the
// numbers.

export const sun = 0;
export const moon = 3;
export const equatorFromJ2000 = 6;
/** Local sidereal time: the right ascension on the meridian. */
export const meridianDeg = 15;
export const eyeFromAxis = 16;
export const eyeFromEquator = 17;
export const length = 18;
