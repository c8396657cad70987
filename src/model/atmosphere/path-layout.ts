// Where each number lies in a path from a point to a light: the share of the light that the planet
// does not hide, and the kilometres of each substance at its densest. No medium changes a path.
// Import it as `* as PATH`, so that a bundler inlines the numbers.

export const visibility = 0;
export const rayleighKm = 1;
export const mieKm = 2;
export const ozoneKm = 3;
export const length = 4;
