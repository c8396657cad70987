import { formatPercent } from "../format.js";
import type { Picture, GateProblem } from "./gate.js";
import { depthAt, shareOf } from "./pixels.js";

export const ROLES = ["sky", "ground", "content"] as const;
export type Role = (typeof ROLES)[number];

const SKY_WORDS = ["sky", "skydome", "skybox", "stars", "clouds", "sun", "moon", "atmosphere"];
// prettier-ignore
const GROUND_WORDS = [
  "ground", "terrain", "floor", "land", "sand", "beach", "water", "sea", "ocean", "lake",
];

/** A drawable that spans more than this is sky, whatever its name. */
const SKY_SPAN_M = 2000;
const NAMED_SKY_SPAN_M = 50;
const GROUND_WIDTH_M = 20;
/** A drawable is flat when its height is under this share of its narrower side. */
const FLAT_HEIGHT_RATIO = 0.06;
const MIN_CONTENT_SHARE = 0.1;

/** `"NightSky_2"` has the words night and sky. */
export const wordsOf = (name: string): string[] =>
  name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z]+/);

export const isNamedSky = (name: string): boolean =>
  wordsOf(name).some((word) => SKY_WORDS.includes(word));

const isNamedGround = (name: string): boolean =>
  wordsOf(name).some((word) => GROUND_WORDS.includes(word));

/** What a drawable is, from its name and its extent in metres. */
export function roleOf(name: string, [x, y, z]: readonly number[]): Role {
  const span = Math.max(x, y, z);
  if (span > SKY_SPAN_M || (span > NAMED_SKY_SPAN_M && isNamedSky(name))) {
    return "sky";
  }
  const isWide = Math.max(x, z) > GROUND_WIDTH_M;
  const isFlat = y < FLAT_HEIGHT_RATIO * Math.min(x, z);
  return isWide && (isFlat || isNamedGround(name)) ? "ground" : "content";
}

/** The share of the frame in which content stands in front of what is left without it. */
export const measureContent = (whole: Picture, without: Picture): number =>
  shareOf(whole, (pixel) => depthAt(whole, pixel) < depthAt(without, pixel));

export function checkContent(share: number): GateProblem[] {
  if (share >= MIN_CONTENT_SHARE) {
    return [];
  }
  return [
    {
      gate: "content_frac",
      severity: "warning",
      message: `Only ${formatPercent(share)} of the frame is neither sky nor ground.`,
      remedy:
        "Move the camera closer or narrow its fov. " +
        'If something wide is the subject, set its userData.skyRole to "content".',
    },
  ];
}
