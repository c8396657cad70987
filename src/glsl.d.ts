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
}
