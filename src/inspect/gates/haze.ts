import { formatPercent } from "../format.js";
import { listNames, type Picture, type GateProblem } from "./gate.js";
import { luminanceAt, shareOf } from "./pixels.js";

/** A surface is far when the haze before it should be at least this opaque. */
const FAR_OPACITY = 0.5;
/**
 * The contrast that a surface may have beyond a black one's, as a share of the haze's luminance.
 */
const CONTRAST_MARGIN = 0.1;
/** The share of the frame that may be far surfaces without their haze. */
export const MOST_UNVEILED = 0.01;

const opacityAt = (expectedHaze: Picture, pixel: number): number =>
  expectedHaze.data[4 * pixel + 3];

/**
 * The share of the frame that is far surfaces. `expectedHaze` has the haze's colour and, fourth,
 * its opacity.
 */
export const measureFar = (expectedHaze: Picture): number =>
  shareOf(expectedHaze, (pixel) => opacityAt(expectedHaze, pixel) >= FAR_OPACITY);

/**
 * The share of the frame where far surfaces keep their contrast: they take under half the haze that
 * they should, and stand out from it more than even a black surface could. `black` and `white` are
 * the frame with the air's colour set to 0 and to 1.
 */
export function measureUnveiled(
  frame: Picture,
  expectedHaze: Picture,
  black: Picture,
  white: Picture,
): number {
  return shareOf(frame, (pixel) => {
    const opacity = opacityAt(expectedHaze, pixel);
    const actualOpacity = luminanceAt(white, pixel) - luminanceAt(black, pixel);
    if (opacity < FAR_OPACITY || actualOpacity >= opacity / 2) {
      return false;
    }
    const hazeLuminance = luminanceAt(expectedHaze, pixel);
    const contrast = Math.abs(luminanceAt(frame, pixel) - hazeLuminance);
    return contrast > hazeLuminance * (1 - opacity + CONTRAST_MARGIN);
  });
}

export function checkHaze(unveiled: number, objectsWithoutFog: readonly string[]): GateProblem[] {
  if (unveiled <= MOST_UNVEILED) {
    return [];
  }
  const share = formatPercent(unveiled);
  const hint = objectsWithoutFog.length > 0 ? `. Look at ${listNames(objectsWithoutFog)}` : "";
  return [
    {
      gate: "thin_atmosphere",
      severity: "warning",
      message: `${share} of the frame is far surfaces that the haze does not veil${hint}.`,
      remedy: "Leave a material's fog on. In a shader of your own, use airChunk and airUniforms.",
    },
  ];
}
