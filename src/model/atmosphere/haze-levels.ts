// LUTs are built only at whole levels of haze, and interpolated between two, so that keyed haze
// does not rebuild them every frame. Level 0 is no haze, and the default haze is a level too.
const HAZE_LEVEL_RATIO = 1.5;
const DEFAULT_HAZE = 0.07;
const DEFAULT_HAZE_LEVEL = 3;
const HAZE_SCALE = DEFAULT_HAZE / (HAZE_LEVEL_RATIO ** DEFAULT_HAZE_LEVEL - 1);

export const hazeOfLevel = (level: number): number => HAZE_SCALE * (HAZE_LEVEL_RATIO ** level - 1);

export function levelOfHaze(haze: number): number {
  const level = Math.log1p(haze / HAZE_SCALE) / Math.log(HAZE_LEVEL_RATIO);
  // Without rounding, a haze that is on a level could miss it and need a second set of LUTs.
  return Math.round(level * 1e9) / 1e9;
}
