import {
  AdditiveBlending,
  OneFactor,
  RepeatWrapping,
  ShaderMaterial,
  Texture,
  Vector2,
  ZeroFactor,
  type IUniform,
  type Material,
} from "three";
import fragmentEnd from "../../../shaders/cell/mesh.frag.glsl";
import vertexEnd from "../../../shaders/cell/mesh.vert.glsl";
import { airUniforms } from "../frame.js";
import { OVER } from "./anchor.js";

const MAIN = /\bvoid\s+main\s*\(/;
/** What the cell does for itself, once the material has found its colour. */
const LAST_STEPS =
  /#include <(tonemapping|colorspace|fog|premultiplied_alpha|dithering|logdepthbuf)_fragment>/g;
const OUTPUT = "#include <opaque_fragment>";

function fragmentOf(source: string): string {
  const isLit = source.includes("totalEmissiveRadiance");
  const unlit = isLit
    ? source.replace(
        OUTPUT,
        `cellNormal = normal; cellGlow = totalEmissiveRadiance; outgoingLight = diffuseColor.rgb;\n${OUTPUT}`,
      )
    : source;
  return `vec3 cellNormal = vec3(0.0), cellGlow = vec3(0.0);\n${unlit.replace(LAST_STEPS, "").replace(MAIN, "void cellHostMain(")}\n${fragmentEnd}`;
}

/**
 * A copy of `original` that draws in the cell. `uniforms` are those of shaders/cell/mesh.frag.glsl.
 */
export function cellMaterial(original: Material, uniforms: Record<string, IUniform>): Material {
  const adds = original.blending === AdditiveBlending;
  const material = original.clone();
  Object.assign(
    material,
    OVER,
    adds && { blendDst: OneFactor, blendSrcAlpha: ZeroFactor, blendDstAlpha: OneFactor },
    { fog: false, premultipliedAlpha: false, allowOverride: false },
  );
  if ("transmission" in material) {
    material.transmission = 0;
  }
  if (material instanceof ShaderMaterial) {
    material.uniforms = { ...(original as ShaderMaterial).uniforms };
  }
  material.defines = {
    ...original.defines,
    ...(adds && { CELL_ADDS: "" }),
    ...(!original.transparent && !adds && { CELL_SOLID: "" }),
  };
  material.depthWrite &&= !original.transparent && !adds;
  material.onBeforeCompile = (shader, renderer) => {
    original.onBeforeCompile.call(material, shader, renderer);
    shader.vertexShader = `${shader.vertexShader.replace(MAIN, "void cellHostMain(")}\n${vertexEnd}`;
    shader.fragmentShader = fragmentOf(shader.fragmentShader);
    Object.assign(shader.uniforms, airUniforms, uniforms);
  };
  material.customProgramCacheKey = () =>
    `${original.customProgramCacheKey.call(original)} sky-cell`;
  return material;
}

/**
 * Gives `material` repeating copies of its textures, which share their pixels with the originals.
 */
export function scrollingTextures(material: Material): { texture: Texture; home: Vector2 }[] {
  return Object.entries(material).flatMap(([slot, value]) => {
    if (!(value instanceof Texture) || slot === "envMap") {
      return [];
    }
    const texture = Object.assign(value.clone(), { wrapS: RepeatWrapping, wrapT: RepeatWrapping });
    Object.assign(material, { [slot]: texture });
    return [{ texture, home: new Vector2().copy(value.offset) }];
  });
}
