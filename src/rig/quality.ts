export const QUALITIES = ["draft", "standard", "final"] as const;
export type Quality = (typeof QUALITIES)[number];

/** All that depends on the quality: at `draft`, at `standard` and at `final`. */
// prettier-ignore
const TABLE = {
  /** The dome has as many columns as the LUT. */
  skyViewLutColumns:     [   64,      192,      384],
  domeRowsAbove:         [   32,       63,      126],
  domeRowsBelow:         [    8,       16,       42],
  /** The real stars come first, and then the grains of the Milky Way. */
  maxStars:              [ 7000, Infinity, Infinity],
  /** The width of a face of `scene.environment`. */
  environmentSize:       [   64,      128,      256],
  shadowMapSize:         [ 1024,     2048,     4096],
  cloudShadowMapSize:    [   96,      256,      512],
  /** The rows of cloud that are marched for each row of the frame, and the fewest worth having. */
  cloudResolution:       [1 / 4,    1 / 3,      0.7],
  cloudMinRows:          [   72,      180,      540],
  /** The most steps along a ray, and how long they are. */
  cloudMarchSteps:       [   20,       56,      110],
  cloudStepScale:        [  2.6,        1,     0.55],
  /** Steps towards the light, and along the shafts under the deck. */
  cloudLightSteps:       [    2,        4,        5],
  cloudShaftSteps:       [    0,       12,       28],
  /** How many sizes of billow a cloud has. */
  cloudOctaves:          [    1,        2,        3],
  /** Through the lens: the frame's pixels, each way, to one pixel of smoke or flame. */
  softParticleDownscale: [    3,        2,        1],
  /** The lens's samples a pixel, or as many as the GPU has. */
  multisamples:          [    0,        4,        8],
  focusTaps:             [   10,       22,       64],
} as const;

export type QualitySettings = Readonly<Record<keyof typeof TABLE, number>>;

const columns = QUALITIES.map((_, column) => {
  const rows = Object.entries(TABLE).map(([name, values]) => [name, values[column]]);
  return Object.fromEntries(rows) as QualitySettings;
});

export function settingsFor(quality: Quality = "standard"): QualitySettings {
  return columns[QUALITIES.indexOf(quality)];
}
