import {
  AdditiveBlending,
  OneFactor,
  RepeatWrapping,
  Texture,
  ZeroFactor,
  type IUniform,
  type Material,
  type Vector2,
} from "three";
import fragmentShader from "../../../shaders/cell/mesh.frag.glsl";
import vertexShader from "../../../shaders/cell/mesh.vert.glsl";
import type { Backend } from "../../backend/backend.js";
import { BLEND_OVER } from "../drawables.js";

const BLEND_ADD = {
  ...BLEND_OVER,
  blendDst: OneFactor,
  blendSrcAlpha: ZeroFactor,
  blendDstAlpha: OneFactor,
};

/**
 * A copy of `original` that draws in the cell. `uniforms` are those of shaders/cell/mesh.frag.glsl.
 */
export function createCellMaterial(
  backend: Backend,
  original: Material,
  uniforms: Record<string, IUniform>,
): Material {
  const isAdditive = original.blending === AdditiveBlending;
  const isOpaque = !original.transparent && !isAdditive;
  const defines = { SKY_CELL_IS_ADDITIVE: isAdditive, SKY_CELL_IS_OPAQUE: isOpaque };
  const material = backend.extendUnlit(original, {
    vertexShader,
    fragmentShader,
    uniforms,
    defines,
  });
  if ("transmission" in material) {
    material.transmission = 0;
  }
  return Object.assign(material, isAdditive ? BLEND_ADD : BLEND_OVER, {
    fog: false,
    premultipliedAlpha: false,
    allowOverride: false,
    depthWrite: original.depthWrite && isOpaque,
  });
}

export interface ScrollingTexture {
  texture: Texture;
  /** The offset that its author gave it. */
  restOffset: Vector2;
}

/**
 * Gives `material` repeating copies of its textures, which share their pixels with the originals.
 */
export function makeTexturesScroll(material: Material): ScrollingTexture[] {
  return Object.entries(material).flatMap(([slot, value]) => {
    if (!(value instanceof Texture) || slot === "envMap") {
      return [];
    }
    const texture = Object.assign(value.clone(), { wrapS: RepeatWrapping, wrapT: RepeatWrapping });
    Object.assign(material, { [slot]: texture });
    return [{ texture, restOffset: value.offset.clone() }];
  });
}
