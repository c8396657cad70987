import { ClampToEdgeWrapping, DataTexture, RepeatWrapping, type Texture } from "three";
import type { Engine } from "../timeline/skyboxes.js";
import type { FaceName } from "./faces.js";
import type { Entry } from "./files/volume.js";
import { filtered, freeImage, loadImages } from "./images/decode.js";
import type { Plan, SkyboxInfo } from "./plan.js";
import type { SkyStage } from "./script/stage.js";

/** A sky whose images have been decoded. */
export interface Scenery {
  readonly info: SkyboxInfo;
  readonly engine?: Engine;
  readonly faces: readonly { face: FaceName; texture: Texture }[];
  readonly panorama?: Texture;
  readonly layers: readonly { stage: SkyStage; frames: Texture[] }[];
  /** Every texture above, once. */
  readonly textures: readonly Texture[];
}

/** The stored grey of a missing face. */
const PLACEHOLDER = 48;

export async function loadScenery(
  { info, engine, faces, panorama, layers }: Plan,
  mostSide: number,
): Promise<Scenery> {
  const entries = [
    ...faces.map(({ entry }) => entry),
    panorama,
    ...layers.flatMap((layer) => layer.entries),
  ];
  const images = await loadImages(
    entries.filter((entry) => entry !== undefined),
    mostSide,
  );
  const textures = new Map<string, Texture>();
  function textureOf(entry: Entry | undefined, repeats: "" | "s" | "st", grey = 255): Texture {
    const key = `${repeats} ${entry?.label ?? grey}`;
    const wraps = {
      wrapS: repeats ? RepeatWrapping : ClampToEdgeWrapping,
      wrapT: repeats === "st" ? RepeatWrapping : ClampToEdgeWrapping,
    };
    if (!textures.has(key)) {
      textures.set(
        key,
        Object.assign(
          entry
            ? images.get(entry.label)!.clone()
            : filtered(new DataTexture(Uint8Array.of(grey, grey, grey, 255), 1, 1)),
          wraps,
        ),
      );
    }
    return textures.get(key)!;
  }
  const scenery = {
    faces: faces.map(({ face, entry }) => ({ face, texture: textureOf(entry, "", PLACEHOLDER) })),
    panorama: panorama && textureOf(panorama, "s"),
    layers: layers.map((layer) => ({
      stage: layer.stage,
      frames: layer.entries.map((entry) => textureOf(entry, layer.stage.clamp ? "" : "st")),
    })),
  };
  const { width = 2, height = 1 } = (scenery.panorama?.image ?? {}) as {
    width?: number;
    height?: number;
  };
  if (Math.abs(width / height - 2) > 0.05) {
    info.warnings.push(
      `A panorama is twice as wide as it is high, and this is ${width} by ${height}, so it is stretched.`,
    );
  }
  return { info, engine, ...scenery, textures: [...textures.values()] };
}

export const freeScenery = ({ textures }: Scenery): void => textures.forEach(freeImage);
