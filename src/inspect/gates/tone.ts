import { formatPercent } from "../format.js";
import type { Picture, GateProblem } from "./gate.js";
import { luminanceAt, shareOf, shrink } from "./pixels.js";

/** Each is a share, from 0 to 1. */
export interface Tone {
  mean: number;
  /** Of the pixels, in the fullest of eight luminance bands. */
  fullestBand: number;
  /** Of the pixels, under a luminance of 10. */
  black: number;
  /** Of the pixels, with every channel above 250. */
  blown: number;
}

// The frame is shrunk to this size first, so that grain does not count as tone.
const MEASURED_WIDTH = 96;
const MEASURED_HEIGHT = 54;
// Display levels, from 0 to 255.
const BLACK_LEVEL = 10;
const BLOWN_LEVEL = 250;
const BANDS = 8;
const LEVELS_PER_BAND = 256 / BANDS;
/** The luminance weights sum to just under 1, which would put a grey of 32 in the band below. */
const ROUNDING_MARGIN = 1e-6;

// The gates' limits, as shares.
const MIN_MEAN = 0.12;
const MAX_BLACK = 0.35;
const MAX_BLOWN = 0.2;
const FLAT_WARNING = 0.85;
const FLAT_ERROR = 0.92;

/** Measures a frame of display values from 0 to 255. */
export function measureTone(display: Picture<ArrayLike<number>>): Tone {
  const small = shrink(display, MEASURED_WIDTH, MEASURED_HEIGHT);
  const levels = Array.from(
    { length: small.width * small.height },
    (_, pixel) => luminanceAt(small, pixel) + ROUNDING_MARGIN,
  );
  const bandShares = Array.from({ length: BANDS }, (_, band) =>
    shareOf(small, (pixel) => Math.floor(levels[pixel] / LEVELS_PER_BAND) === band),
  );
  const rgbAt = (pixel: number): Float32Array => small.data.subarray(4 * pixel, 4 * pixel + 3);
  return {
    mean: levels.reduce((sum, level) => sum + level) / levels.length / 255,
    fullestBand: Math.max(...bandShares),
    black: shareOf(small, (pixel) => levels[pixel] < BLACK_LEVEL),
    blown: shareOf(small, (pixel) => rgbAt(pixel).every((value) => value > BLOWN_LEVEL)),
  };
}

export function checkTone({ mean, fullestBand, black, blown }: Tone): GateProblem[] {
  const problems: GateProblem[] = [];
  if (mean < MIN_MEAN || black > MAX_BLACK) {
    problems.push({
      gate: "dark_frame",
      severity: "warning",
      message:
        `Mean luminance is ${formatPercent(mean)} of full scale, ` +
        `and ${formatPercent(black)} of the frame is black.`,
      remedy: "Raise lens.exposure or ambient.intensity, or give the night a moon.",
    });
  } else if (fullestBand > FLAT_WARNING) {
    problems.push({
      gate: "flat_frame",
      severity: fullestBand > FLAT_ERROR ? "error" : "warning",
      message: `${formatPercent(fullestBand)} of the frame lies in one of eight luminance bands.`,
      remedy:
        "Lengthen air.sightline, bring something dark or bright near the camera, " +
        "or light the set from the side.",
    });
  }
  if (blown > MAX_BLOWN) {
    problems.push({
      gate: "blown_frame",
      severity: "error",
      message: `${formatPercent(blown)} of the frame is pure white.`,
      remedy:
        "Lower lens.exposure, key.intensity or lens.bloom.intensity. " +
        "If it is a whiteout, waive it.",
    });
  }
  return problems;
}
