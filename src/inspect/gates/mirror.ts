import { formatPercent } from "../format.js";
import type { Picture, Verdict } from "./gate.js";
import { luminanceAt, median, shrink } from "./pixels.js";

/** One direction, as the camera sees it and as a mirror does. */
export interface MirrorView {
  sky: Picture;
  mirror: Picture;
}

const CELLS = 4;
/** Linear light under which two skies look alike: about 12 of 255 on a display. */
const DIMMEST = 0.004;
const MOST_DISAGREEMENT = 0.25;

const levelsOf = (picture: Picture): number[] =>
  Array.from({ length: picture.width * picture.height }, (_, pixel) => luminanceAt(picture, pixel));

/**
 * How far a mirror's colours lie from the sky's, from 0 to 1. It is a median, so that discs and
 * stars do not count.
 */
export function measureDisagreement(views: readonly MirrorView[]): number {
  const patches = views.flatMap((view) => {
    const [sky, mirror] = [view.sky, view.mirror].map(
      (picture) => shrink(picture, CELLS, CELLS).data,
    );
    return Array.from({ length: CELLS * CELLS }, (_, cell) => {
      const parts = [0, 1, 2].map((c) => 4 * cell + c);
      return {
        apart: Math.max(...parts.map((i) => Math.abs(sky[i] - mirror[i]))),
        level: Math.max(...parts.map((i) => Math.max(sky[i], mirror[i]))),
      };
    });
  });
  // A mirror blurs a bright cloud into the dark beside it, so no patch is judged as darker than
  // half a typical bright one.
  const floor =
    median(
      patches
        .map(({ level }) => level)
        .toSorted((a, b) => a - b)
        .slice(patches.length / 2),
    ) / 2;
  return median(patches.map(({ apart, level }) => apart / (DIMMEST + Math.max(floor, level))));
}

/**
 * The share of the disc's light that a mirror shows, from a view centred on the sun. A disc too
 * faint to tell from the sky round it gives 0.
 */
export function measureMirroredDisc({ sky, mirror }: MirrorView, discRadiusPixels: number): number {
  const { width } = sky;
  const radiusOf = (pixel: number): number =>
    Math.hypot((pixel % width) + 0.5 - width / 2, Math.floor(pixel / width) + 0.5 - width / 2);
  const levels = levelsOf(sky);
  const rim = discRadiusPixels + 1.5;
  const glow = Math.max(
    ...levels.filter((_, pixel) => radiusOf(pixel) >= rim && radiusOf(pixel) < rim + 2),
  );
  const sum = (values: number[]): number => values.reduce((a, b) => a + b);
  const withoutDisc = sum(levels.map((level) => Math.min(level, glow)));
  const disc = sum(levels) - withoutDisc;
  return disc > 0.5 * withoutDisc + DIMMEST * levels.length
    ? (sum(levelsOf(mirror)) - withoutDisc) / disc
    : 0;
}

export interface MirrorMeasures {
  views: readonly MirrorView[];
  disagreement: number;
  /** The same, against what the mirror shows below the horizon. */
  disagreementUpsideDown(this: void): number;
  disc: number;
}

export function judgeMirror({
  views,
  disagreement,
  disagreementUpsideDown,
  disc,
}: MirrorMeasures): Verdict[] {
  const leave = "Leave scene.environment and scene.environmentIntensity to the sky.";
  const verdict = (message: string, remedy: string): Verdict[] => [
    { gate: "environment_mismatch", severity: "error", message, remedy },
  ];
  if (disagreement <= MOST_DISAGREEMENT) {
    return disc > 0.4
      ? verdict(
          "A mirror shows the sun's disc, which doubles every highlight.",
          `Bake the environment with no discs. ${leave}`,
        )
      : [];
  }
  const typical = (side: keyof MirrorView): number =>
    median(views.flatMap((view) => levelsOf(view[side])));
  if (disagreementUpsideDown() < Math.min(MOST_DISAGREEMENT, disagreement / 2)) {
    return verdict(
      "A mirror shows the sky upside down.",
      `Row 0 of an equirectangular DataTexture is straight down. ${leave}`,
    );
  }
  if (typical("mirror") < 0.01 * typical("sky")) {
    return verdict(
      "A mirror is black.",
      `${leave} If you load your own, await it before the first frame.`,
    );
  }
  return verdict(
    `A mirror's sky differs from the camera's by ${formatPercent(disagreement)}.`,
    leave,
  );
}
