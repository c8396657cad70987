import { formatPercent } from "../format.js";
import type { Picture, Verdict } from "./gate.js";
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

/** Measures a frame of display values from 0 to 255. */
export function measureTone(display: Picture<ArrayLike<number>>): Tone {
  const small = shrink(display, 96, 54);
  // The weights' sum is a hair under 1 in floats, which would put a grey of 32 in the band below.
  const levels = Array.from({ length: 96 * 54 }, (_, pixel) => luminanceAt(small, pixel) + 1e-6);
  return {
    mean: levels.reduce((sum, level) => sum + level) / levels.length / 255,
    fullestBand: Math.max(
      ...Array.from({ length: 8 }, (_, band) =>
        shareOf(small, (pixel) => Math.floor(levels[pixel] / 32) === band),
      ),
    ),
    black: shareOf(small, (pixel) => levels[pixel] < 10),
    blown: shareOf(small, (pixel) =>
      small.data.subarray(4 * pixel, 4 * pixel + 3).every((value) => value > 250),
    ),
  };
}

export function judgeTone({ mean, fullestBand, black, blown }: Tone): Verdict[] {
  const verdicts: Verdict[] = [];
  if (mean < 0.12 || black > 0.35) {
    verdicts.push({
      gate: "dark_frame",
      severity: "warning",
      message: `Mean luminance is ${formatPercent(mean)} of full scale, and ${formatPercent(black)} of the frame is black.`,
      remedy: "Raise lens.exposure or ambient.intensity, or give the night a moon.",
    });
  } else if (fullestBand > 0.85) {
    verdicts.push({
      gate: "flat_frame",
      severity: fullestBand > 0.92 ? "error" : "warning",
      message: `${formatPercent(fullestBand)} of the frame lies in one of eight luminance bands.`,
      remedy:
        "Lengthen air.sightline, bring something dark or bright near the camera, or light the set from the side.",
    });
  }
  if (blown > 0.2) {
    verdicts.push({
      gate: "blown_frame",
      severity: "error",
      message: `${formatPercent(blown)} of the frame is pure white.`,
      remedy:
        "Lower lens.exposure, key.intensity or lens.bloom.intensity. If it is a whiteout, waive it.",
    });
  }
  return verdicts;
}
