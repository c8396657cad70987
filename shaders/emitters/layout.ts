// What the emitters' TypeScript and their shaders must agree on.
import { declareFloats, declareInts, declareStruct, packStruct, unpackStruct } from "../declare.js";

/** A slice is a span of time in which an emitter's births are evenly spaced. */
const header = packStruct("SliceHeader", {
  /** How many of the table's particles were born before it. */
  ordinal: "float",
  /** The same within its bucket. */
  indexInBucket: "float",
  bucketSeed: "float",
  count: "float",
  /** Seconds. */
  firstBirth: "float",
  interval: "float",
  start: "float",
  duration: "float",
});

/** What a timeline can key, as it is at one end of a slice. */
const keyed = packStruct("KeyedValues", {
  position: "vec3",
  size: "float",
  velocity: "vec3",
  opacity: "float",
  color: "vec3",
  glow: "float",
  extent: "vec3",
  sites: "float",
  /** How far the wind has blown, in X and Z. */
  windTravel: "vec2",
  spread: "float",
  outward: "float",
});

/** Where each number of a slice lies: its header, and then the keyed values at its two ends. */
export const SLICE = {
  ...header.offsets,
  atStart: header.end,
  atEnd: header.end + keyed.end,
  length: header.end + 2 * keyed.end,
};
export const KEYED = keyed.offsets;
export const SLICES_PER_ROW = 16;

/** Sixty steps, so that the values of most `overLife` lists fall on one. */
export const LIFE_SAMPLES = 61;
/** The rows of an emitter's life map. Its points run on over as many rows as they need. */
export const LIFE_ROWS = { colorAndOpacity: 0, glowAndSize: 1, points: 2 } as const;

/** How many lights all the fires share. */
export const FIRE_LIGHTS = 4;

/** How fast each of turbulence's three waves runs, relative to `eddyRate`. */
export const EDDY_SPEEDS = [1, 1.31, 0.77] as const;

export default `
${declareInts({
  SLICES_PER_ROW,
  HEADER_TEXELS: header.end / 4,
  KEYED_TEXELS: keyed.end / 4,
  SLICE_ORDINAL: SLICE.ordinal,
  SLICE_START: SLICE.start,
  LIFE_SAMPLES,
  COLOR_ROW: LIFE_ROWS.colorAndOpacity,
  GLOW_ROW: LIFE_ROWS.glowAndSize,
  FIRST_POINT_ROW: LIFE_ROWS.points,
  FIRE_LIGHTS,
})}
${declareFloats({ EDDY_SPEED_X: EDDY_SPEEDS[0], EDDY_SPEED_Y: EDDY_SPEEDS[1], EDDY_SPEED_Z: EDDY_SPEEDS[2] })}
${declareStruct(header)}
${declareStruct(keyed)}
SliceHeader unpackHeader(vec4 texels[HEADER_TEXELS]) { return ${unpackStruct(header, "texels")}; }
KeyedValues unpackKeyed(vec4 texels[KEYED_TEXELS]) { return ${unpackStruct(keyed, "texels")}; }
`;
