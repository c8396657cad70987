import { srgbFromLinear } from "../format.js";
import type { Picture, Verdict } from "./gate.js";
import { countPixels, depthAt } from "./pixels.js";

/**
 * Display levels, as shares of white. A change under the first is none, and an edge must step by
 * the second.
 */
const UNTOUCHED = 0.004;
const PLAIN_STEP = 0.05;
/** Frame heights. A sprite narrower than this is a flake or a spark, which may be crisp. */
const NARROWEST = 0.04;
/** Frame heights of edge. */
export const LONGEST_EDGE = 0.15;

const shown = (light: number): number =>
  srgbFromLinear(Math.max(0, light) / (1 + Math.max(0, light)));

/**
 * The length, in frame heights, of the edges at which sprites go from nothing to nearly their full
 * strength within two pixels. The outline of something solid in front of them does not count.
 * `without` is the frame with no sprites.
 */
export function measureHardEdges(whole: Picture, without: Picture): number {
  const { width, height } = whole;
  const change = Float32Array.from({ length: width * height }, (_, pixel) =>
    Math.max(
      ...[0, 1, 2].map((c) =>
        Math.abs(shown(whole.data[4 * pixel + c]) - shown(without.data[4 * pixel + c])),
      ),
    ),
  );
  const reach = Math.max(4, Math.round(NARROWEST * height));

  /** On a plane, 1 / depth runs straight across the screen. It jumps at an outline. */
  const isOutline = (pixel: number, stride: number): boolean => {
    const [before, here, after] = [-1, 0, 1].map(
      (step) => 1 / depthAt(without, pixel + step * stride),
    );
    return Math.abs(before - 2 * here + after) > 0.03 * Math.max(before, here, after);
  };

  /** Whether an edge lies just past `pixel`. One pixel is allowed for anti-aliasing. */
  const isEdge = (pixel: number, stride: number, across: number): boolean => {
    const step = change[pixel + 2 * stride];
    if (step < PLAIN_STEP || change[pixel + stride] <= UNTOUCHED) {
      return false;
    }
    let strongest = 0;
    for (let i = 2; i < 2 + reach; i++) {
      const inside = pixel + i * stride;
      if (change[inside] < PLAIN_STEP / 2) {
        return false;
      }
      strongest = Math.max(strongest, change[inside]);
    }
    const middle = pixel + (2 + (reach >> 1)) * stride;
    for (let i = -(reach >> 1); i <= reach >> 1; i++) {
      if (change[middle + i * across] < PLAIN_STEP / 2) return false;
    }
    return (
      step > 0.7 * strongest &&
      ![0, 1].some((i) => [stride, across].some((along) => isOutline(pixel + i * stride, along)))
    );
  };

  const margin = reach + 2;
  const edgePixels = countPixels(whole, (pixel) => {
    const [x, y] = [pixel % width, Math.floor(pixel / width)];
    if (
      change[pixel] > UNTOUCHED ||
      x < margin ||
      y < margin ||
      x >= width - margin ||
      y >= height - margin
    ) {
      return false;
    }
    return (
      isEdge(pixel, 1, width) ||
      isEdge(pixel, -1, width) ||
      isEdge(pixel, width, 1) ||
      isEdge(pixel, -width, 1)
    );
  });
  return edgePixels / height;
}

export function judgeEdges(length: number, culprit: string | undefined): Verdict[] {
  if (length <= LONGEST_EDGE) {
    return [];
  }
  return [
    {
      gate: "hard_edged_particles",
      severity: "warning",
      message: `A crisp outline or a cut runs for ${length.toFixed(2)} frame heights${culprit === undefined ? "" : `, drawn by "${culprit}"`}.`,
      remedy: `Fade the sprite's alpha to 0 at its rim and where it meets geometry, or use an emitter. If it is meant to be crisp, set its userData.skyRole to "content".`,
    },
  ];
}
