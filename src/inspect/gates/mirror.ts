import { formatPercent } from "../format.js";
import type { Picture, GateProblem } from "./gate.js";
import { luminanceAt, median, shrink } from "./pixels.js";

/** One direction, as the camera sees it and as a mirror does. */
export interface MirrorView {
  sky: Picture;
  mirror: Picture;
}

/** A view is compared in patches, this many to a side. */
const PATCHES_PER_SIDE = 4;
/** Linear light under which two skies look alike: about 12 of 255 on a display. */
const MIN_VISIBLE_LIGHT = 0.004;
const MAX_DISAGREEMENT = 0.25;
/** The share of the sun disc's light that a mirror may show. */
const MAX_MIRRORED_DISC = 0.4;
/** A mirror is black when its median luminance is under this share of the sky's. */
const BLACK_MIRROR_SHARE = 0.01;
// The glow round the sun is read in a ring, which starts clear of the disc's anti-aliased rim.
const GLOW_RING_GAP_PX = 1.5;
const GLOW_RING_WIDTH_PX = 2;
/** A disc is measured only if it adds this share to the light of the sky round it. */
const MIN_DISC_SHARE = 0.5;

const LEAVE_ENVIRONMENT = "Leave scene.environment and scene.environmentIntensity to the sky.";

const luminancesOf = (picture: Picture): number[] =>
  Array.from({ length: picture.width * picture.height }, (_, pixel) => luminanceAt(picture, pixel));

const sum = (values: number[]): number => values.reduce((a, b) => a + b);

/** For each patch of a view: the largest difference in a channel, and the brightest channel. */
function comparePatches(view: MirrorView): { difference: number; level: number }[] {
  const sky = shrink(view.sky, PATCHES_PER_SIDE, PATCHES_PER_SIDE).data;
  const mirror = shrink(view.mirror, PATCHES_PER_SIDE, PATCHES_PER_SIDE).data;
  return Array.from({ length: PATCHES_PER_SIDE ** 2 }, (_, patch) => {
    const channels = [0, 1, 2].map((channel) => 4 * patch + channel);
    const differences = channels.map((i) => Math.abs(sky[i] - mirror[i]));
    const levels = channels.flatMap((i) => [sky[i], mirror[i]]);
    return { difference: Math.max(...differences), level: Math.max(...levels) };
  });
}

/**
 * How far a mirror's colours lie from the sky's, from 0 to 1. It is a median, so that discs and
 * stars do not count.
 */
export function measureDisagreement(views: readonly MirrorView[]): number {
  const patches = views.flatMap(comparePatches);
  // A mirror blurs a bright cloud into the dark beside it, so no patch counts as darker than half a
  // typical bright one.
  const levels = patches.map(({ level }) => level).sort((a, b) => a - b);
  const brighterHalf = levels.slice(levels.length / 2);
  const minLevel = median(brighterHalf) / 2;
  const relativeDifferences = patches.map(
    ({ difference, level }) => difference / (MIN_VISIBLE_LIGHT + Math.max(minLevel, level)),
  );
  return median(relativeDifferences);
}

/**
 * The share of the disc's light that a mirror shows, from a view centred on the sun. A disc too
 * faint to tell from the sky round it gives 0.
 */
export function measureMirroredDisc({ sky, mirror }: MirrorView, discRadiusPixels: number): number {
  const { width } = sky;
  const radiusOf = (pixel: number): number =>
    Math.hypot((pixel % width) + 0.5 - width / 2, Math.floor(pixel / width) + 0.5 - width / 2);
  const ringStart = discRadiusPixels + GLOW_RING_GAP_PX;
  const isInRing = (pixel: number): boolean =>
    radiusOf(pixel) >= ringStart && radiusOf(pixel) < ringStart + GLOW_RING_WIDTH_PX;
  const levels = luminancesOf(sky);
  const glow = Math.max(...levels.filter((_, pixel) => isInRing(pixel)));
  const lightWithoutDisc = sum(levels.map((level) => Math.min(level, glow)));
  const discLight = sum(levels) - lightWithoutDisc;
  const mirroredDiscLight = sum(luminancesOf(mirror)) - lightWithoutDisc;
  const isDiscClear =
    discLight > MIN_DISC_SHARE * lightWithoutDisc + MIN_VISIBLE_LIGHT * levels.length;
  return isDiscClear ? mirroredDiscLight / discLight : 0;
}

export interface MirrorMeasures {
  views: readonly MirrorView[];
  disagreement: number;
  /** The same, against what the mirror shows below the horizon. */
  disagreementUpsideDown(this: void): number;
  disc: number;
}

const mismatch = (message: string, remedy: string): GateProblem[] => [
  { gate: "environment_mismatch", severity: "error", message, remedy },
];

export function checkMirror(measures: MirrorMeasures): GateProblem[] {
  const { views, disagreement, disagreementUpsideDown, disc } = measures;
  if (disagreement <= MAX_DISAGREEMENT) {
    if (disc > MAX_MIRRORED_DISC) {
      return mismatch(
        "A mirror shows the sun's disc, which doubles every highlight.",
        `Bake the environment with no discs. ${LEAVE_ENVIRONMENT}`,
      );
    }
    return [];
  }
  if (disagreementUpsideDown() < Math.min(MAX_DISAGREEMENT, disagreement / 2)) {
    return mismatch(
      "A mirror shows the sky upside down.",
      `Row 0 of an equirectangular DataTexture is straight down. ${LEAVE_ENVIRONMENT}`,
    );
  }
  const skyLuminance = median(views.flatMap(({ sky }) => luminancesOf(sky)));
  const mirrorLuminance = median(views.flatMap(({ mirror }) => luminancesOf(mirror)));
  if (mirrorLuminance < BLACK_MIRROR_SHARE * skyLuminance) {
    return mismatch(
      "A mirror is black.",
      `${LEAVE_ENVIRONMENT} If you load your own, await it before the first frame.`,
    );
  }
  return mismatch(
    `A mirror's sky differs from the camera's by ${formatPercent(disagreement)}.`,
    LEAVE_ENVIRONMENT,
  );
}
