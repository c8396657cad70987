declare module "*.glsl" {
  const source: string;
  export default source;
}

/** Numbers as letters, laid out by scripts/catalogue.mjs. */
declare module "*/catalogue.packed" {
  export const STARS: string;
  export const MILKY_WAY: string;
  /** The galactic axes in J2000 equatorial ones. */
  export const GALACTIC_AXES: readonly number[];
  /** The character code of the number 0. */
  export const FIRST_LETTER: number;
  /** How a star's numbers are scaled. */
  export const MOST_LONGITUDE: number;
  export const LATITUDE_BASE: number;
  export const FAINTEST_MAGNITUDE: number;
  export const STEPS_PER_MAGNITUDE: number;
  export const BLUEST: number;
  export const REDDEST: number;
  export const STEPS_PER_COLOR_INDEX: number;
  /** The Milky Way's grid, and its largest number. */
  export const COLUMNS: number;
  export const ROWS: number;
  export const BRIGHTEST_CELL: number;
}
