import type { Sky, Stage } from "sky-director";
import {
  LinearMipmapLinearFilter,
  LinearMipmapNearestFilter,
  type IUniform,
  type Texture,
} from "three";
import { createNoiseTile } from "./textures.js";

/** What every material of the set shares, and the stage that keeps it up to date. */
export interface Shared extends Stage {
  /** The uniforms of shaders/common.glsl, and `samplesPerPixel`. */
  readonly uniforms: Record<string, IUniform>;
  /** Sets a texture's filter. A draft reads one mip level and not two: far cheaper with no GPU. */
  withMipFilter(texture: Texture): Texture;
}

/** Reads the timeline's own tracks, so that the set is timed in the same file as the light. */
export function createShared({ channel, timeline, quality }: Sky): Shared {
  const isDraft = quality === "draft";
  const minFilter = isDraft ? LinearMipmapNearestFilter : LinearMipmapLinearFilter;
  const withMipFilter = (texture: Texture): Texture => Object.assign(texture, { minFilter });
  const uniforms = {
    filmTime: { value: 0 },
    filmTide: { value: 0 },
    filmAsh: { value: 0 },
    filmFireStart: { value: timeline.time("FIRE") },
    filmBlastTime: { value: timeline.time("BLAST") },
    samplesPerPixel: { value: isDraft ? 1 : 4 },
    noiseMap: { value: withMipFilter(createNoiseTile()) },
  };
  return {
    name: "story",
    uniforms,
    withMipFilter,
    tick(t) {
      uniforms.filmTime.value = t;
      uniforms.filmTide.value = channel("tracks.tide", t) as number;
      uniforms.filmAsh.value = channel("tracks.ash", t) as number;
    },
    dispose: () => uniforms.noiseMap.value.dispose(),
  };
}
