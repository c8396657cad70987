import { formatPercent } from "../format.js";
import { listed, type Picture, type Verdict } from "./gate.js";
import { luminanceAt, shareOf } from "./pixels.js";

/** A surface is far when the haze before it should be at least this opaque. */
const FAR_OPACITY = 0.5;
/** Of the frame. */
export const MOST_UNVEILED = 0.01;

const opacityAt = (asked: Picture, pixel: number): number => asked.data[4 * pixel + 3];

/**
 * The share of the frame that is far surfaces. `asked` has the haze's colour and, fourth, its
 * opacity.
 */
export const measureFar = (asked: Picture): number =>
  shareOf(asked, (pixel) => opacityAt(asked, pixel) >= FAR_OPACITY);

/**
 * The share of the frame where far surfaces keep their contrast: they take under half the haze that
 * they should, and stand out from it more than even a black surface could. `black` and `white` are
 * the frame with the air's colour set to 0 and to 1.
 */
export function measureUnveiled(
  frame: Picture,
  asked: Picture,
  black: Picture,
  white: Picture,
): number {
  return shareOf(frame, (pixel) => {
    const opacity = opacityAt(asked, pixel);
    if (
      opacity < FAR_OPACITY ||
      luminanceAt(white, pixel) - luminanceAt(black, pixel) >= opacity / 2
    ) {
      return false;
    }
    const air = luminanceAt(asked, pixel);
    return Math.abs(luminanceAt(frame, pixel) - air) > air * (1 - opacity + 0.1);
  });
}

export function judgeHaze(unveiled: number, suspects: readonly string[]): Verdict[] {
  if (unveiled <= MOST_UNVEILED) {
    return [];
  }
  return [
    {
      gate: "thin_atmosphere",
      severity: "warning",
      message: `${formatPercent(unveiled)} of the frame is far surfaces that the haze does not veil${suspects.length > 0 ? `. Look at ${listed(suspects)}` : ""}.`,
      remedy: "Leave a material's fog on. In a shader of your own, use airChunk and airUniforms.",
    },
  ];
}
