import type { Sky, Stage } from "sky-director";
import {
  LinearMipmapLinearFilter,
  LinearMipmapNearestFilter,
  type IUniform,
  type Material,
  type Texture,
  type WebGLProgramParametersWithUniforms,
} from "three";
import { createGrain } from "./textures.js";

/**
 * What every part of the set is told: the uniforms of shaders/story.glsl, and the `samples` in a
 * pixel.
 */
export interface Story extends Stage {
  readonly uniforms: Record<string, IUniform>;
  /**
   * Sets how a texture is read. A draft reads one mip level and not two, which is far cheaper with
   * no GPU.
   */
  filtered(texture: Texture): Texture;
}

/** Reads the timeline's own tracks, so that the set is timed in the same file as the light. */
export function createStory({ channel, timeline, quality }: Sky): Story {
  const filtered = (texture: Texture): Texture =>
    Object.assign(texture, {
      minFilter: quality === "draft" ? LinearMipmapNearestFilter : LinearMipmapLinearFilter,
    });
  const uniforms = {
    time: { value: 0 },
    tide: { value: 0 },
    ash: { value: 0 },
    fireStart: { value: timeline.time("FIRE") },
    blastTime: { value: timeline.time("BLAST") },
    samples: { value: quality === "draft" ? 1 : 4 },
    grain: { value: filtered(createGrain()) },
  };
  return {
    name: "story",
    uniforms,
    filtered,
    tick(t) {
      uniforms.time.value = t;
      uniforms.tide.value = channel("tracks.tide", t) as number;
      uniforms.ash.value = channel("tracks.ash", t) as number;
    },
    dispose: () => uniforms.grain.value.dispose(),
  };
}

/**
 * Adds a GLSL file to both stages of one of three's materials, and each line of `after` behind the
 * chunk that it names. The sky's own patch is chained onto this, so the material takes the air like
 * any other.
 */
export function dress<Dressed extends Material>(
  material: Dressed,
  source: string,
  uniforms: Record<string, IUniform>,
  after: Record<string, string>,
): Dressed {
  const hooks = { ...after, project_vertex: "vPlace = placeOf(transformed);" };
  const insert = (shader: string, stage: string): string =>
    Object.entries(hooks).reduce(
      (text, [chunk, line]) => text.replace(`#include <${chunk}>`, `$&\n${line}`),
      shader.replace("void main(", `#define ${stage}\n${source}\n$&`),
    );
  material.onBeforeCompile = (shader: WebGLProgramParametersWithUniforms) => {
    Object.assign(shader.uniforms, uniforms);
    shader.vertexShader = insert(shader.vertexShader, "IN_VERTEX");
    shader.fragmentShader = insert(shader.fragmentShader, "IN_FRAGMENT");
  };
  material.customProgramCacheKey = () => source + Object.values(after).join("");
  return material;
}
