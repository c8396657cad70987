import { ClampToEdgeWrapping, DataTexture, RepeatWrapping, type Texture } from "three";
import type { Engine } from "../timeline/skyboxes.js";
import type { FaceName } from "./faces.js";
import type { Entry } from "./files/volume.js";
import { freeImage, loadImages, withMipmaps } from "./images/decode.js";
import type { Plan, SkyboxInfo } from "./plan.js";
import type { SkyStage } from "./script/stage.js";

/** A sky whose images have been decoded. */
export interface SkyboxTextures {
  readonly info: SkyboxInfo;
  readonly engine?: Engine;
  readonly faces: readonly { face: FaceName; texture: Texture }[];
  readonly isThreeCubeMap?: boolean;
  readonly panorama?: Texture;
  readonly layers: readonly { stage: SkyStage; frames: Texture[] }[];
  /** Every texture above, once. */
  readonly all: readonly Texture[];
}

/** The stored greys of a missing face, and of a layer that has no image. */
const MISSING_FACE = 48;
const WHITE = 255;
/** How far a panorama's aspect may be from 2 without a warning. */
const ASPECT_TOLERANCE = 0.05;

const WRAPS = {
  clamped: { wrapS: ClampToEdgeWrapping, wrapT: ClampToEdgeWrapping },
  panorama: { wrapS: RepeatWrapping, wrapT: ClampToEdgeWrapping },
  tiled: { wrapS: RepeatWrapping, wrapT: RepeatWrapping },
};

function warnIfStretched(info: SkyboxInfo, panorama: Texture): void {
  const { width, height } = panorama.image as { width: number; height: number };
  if (Math.abs(width / height - 2) <= ASPECT_TOLERANCE) {
    return;
  }
  info.warnings.push(
    "A panorama is twice as wide as it is high, " +
      `and this is ${width} by ${height}, so it is stretched.`,
  );
}

export async function loadSkyboxTextures(plan: Plan, maxSide: number): Promise<SkyboxTextures> {
  const entries = [
    ...plan.faces.map(({ entry }) => entry),
    plan.panorama,
    ...plan.layers.flatMap((layer) => layer.entries),
  ];
  const images = await loadImages(
    entries.filter((entry) => entry !== undefined),
    maxSide,
  );
  const textures = new Map<string, Texture>();

  function textureOf(entry: Entry | undefined, wrap: keyof typeof WRAPS, grey = WHITE): Texture {
    const key = `${wrap} ${entry?.label ?? grey}`;
    if (!textures.has(key)) {
      const texture = entry
        ? images.get(entry.label)!.clone()
        : withMipmaps(new DataTexture(Uint8Array.of(grey, grey, grey, WHITE), 1, 1));
      textures.set(key, Object.assign(texture, WRAPS[wrap]));
    }
    return textures.get(key)!;
  }

  const faces = plan.faces.map(({ face, entry }) => ({
    face,
    texture: textureOf(entry, "clamped", MISSING_FACE),
  }));
  const panorama = plan.panorama && textureOf(plan.panorama, "panorama");
  const layers = plan.layers.map(({ stage, entries: frames }) => ({
    stage,
    frames: frames.map((entry) => textureOf(entry, stage.clamp ? "clamped" : "tiled")),
  }));
  if (panorama) {
    warnIfStretched(plan.info, panorama);
  }
  return {
    info: plan.info,
    engine: plan.engine,
    faces,
    isThreeCubeMap: plan.isThreeCubeMap,
    panorama,
    layers,
    all: [...textures.values()],
  };
}

export function freeSkyboxTextures({ all }: SkyboxTextures): void {
  for (const texture of all) {
    freeImage(texture);
  }
}
