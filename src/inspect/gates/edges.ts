import { srgbFromLinear } from "../format.js";
import { drawnBy, type Picture, type GateProblem } from "./gate.js";
import { countPixels, depthAt } from "./pixels.js";

// Changes are in display levels, as shares of white.
/** A pixel that changes by no more than this has no sprite on it. */
const NO_CHANGE = 0.004;
/** An edge steps by at least this much. */
const MIN_EDGE_STEP = 0.05;
/** A pixel that changes by at least this much is inside a sprite. */
const MIN_INSIDE_CHANGE = MIN_EDGE_STEP / 2;
/** An edge is hard when its step is over this share of the strongest change behind it. */
const HARD_STEP_SHARE = 0.7;
/** Frame heights. A sprite narrower than this is a flake or a spark, which may be crisp. */
const MIN_SPRITE_WIDTH = 0.04;
const MIN_SPRITE_PIXELS = 4;
/** The bend in 1 / depth, as a share of it, above which a pixel is on an object's outline. */
const OUTLINE_BEND = 0.03;
/** The most hard edge that a frame may have, in frame heights. */
export const LONGEST_EDGE = 0.15;

/** Linear light as a display would show it, with Reinhard's tone mapping. */
function displayLevel(linear: number): number {
  const light = Math.max(0, linear);
  return srgbFromLinear(light / (1 + light));
}

/** How much each pixel differs between two frames, in the channel that differs most. */
function changeBetween(one: Picture, other: Picture): Float32Array {
  const changeAt = (index: number): number =>
    Math.abs(displayLevel(one.data[index]) - displayLevel(other.data[index]));
  return Float32Array.from({ length: one.width * one.height }, (_, pixel) => {
    const red = 4 * pixel;
    return Math.max(changeAt(red), changeAt(red + 1), changeAt(red + 2));
  });
}

/**
 * The length, in frame heights, of the edges at which sprites go from nothing to nearly their full
 * strength within two pixels. The outline of something solid in front of them does not count.
 * `without` is the frame with no sprites.
 */
export function measureHardEdges(whole: Picture, without: Picture): number {
  const { width, height } = whole;
  const change = changeBetween(whole, without);
  const spritePixels = Math.max(MIN_SPRITE_PIXELS, Math.round(MIN_SPRITE_WIDTH * height));
  const halfSprite = Math.floor(spritePixels / 2);

  /** On a plane, 1 / depth runs straight across the screen. It jumps at an outline. */
  const isOutlineAlong = (pixel: number, stride: number): boolean => {
    const before = 1 / depthAt(without, pixel - stride);
    const here = 1 / depthAt(without, pixel);
    const after = 1 / depthAt(without, pixel + stride);
    return Math.abs(before - 2 * here + after) > OUTLINE_BEND * Math.max(before, here, after);
  };

  /**
   * Whether an edge lies just past `pixel`. One pixel is allowed for anti-aliasing. `stride` is the
   * index step into the sprite, and `across` is the step at right angles to that.
   */
  const isEdge = (pixel: number, stride: number, across: number): boolean => {
    const firstInside = pixel + 2 * stride;
    const step = change[firstInside];
    if (step < MIN_EDGE_STEP || change[pixel + stride] <= NO_CHANGE) {
      return false;
    }
    // The sprite must be wide enough, both inwards and across.
    let strongest = 0;
    for (let i = 0; i < spritePixels; i++) {
      const inside = firstInside + i * stride;
      if (change[inside] < MIN_INSIDE_CHANGE) {
        return false;
      }
      strongest = Math.max(strongest, change[inside]);
    }
    const middle = firstInside + halfSprite * stride;
    for (let i = -halfSprite; i <= halfSprite; i++) {
      if (change[middle + i * across] < MIN_INSIDE_CHANGE) {
        return false;
      }
    }
    const isOutline = (at: number): boolean =>
      isOutlineAlong(at, stride) || isOutlineAlong(at, across);
    return step > HARD_STEP_SHARE * strongest && !isOutline(pixel) && !isOutline(pixel + stride);
  };

  const margin = spritePixels + 2;
  const edgePixels = countPixels(whole, (pixel) => {
    const x = pixel % width;
    const y = Math.floor(pixel / width);
    const isNearBorder = x < margin || y < margin || x >= width - margin || y >= height - margin;
    if (isNearBorder || change[pixel] > NO_CHANGE) {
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

export function checkEdges(length: number, objectName: string | undefined): GateProblem[] {
  if (length <= LONGEST_EDGE) {
    return [];
  }
  const extent = `${length.toFixed(2)} frame heights`;
  return [
    {
      gate: "hard_edged_particles",
      severity: "warning",
      message: `A crisp outline or a cut runs for ${extent}${drawnBy(objectName)}.`,
      remedy:
        "Fade the sprite's alpha to 0 at its rim and where it meets geometry, or use an emitter. " +
        'If it is meant to be crisp, set its userData.skyRole to "content".',
    },
  ];
}
