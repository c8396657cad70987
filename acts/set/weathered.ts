import { MeshStandardMaterial, Vector3 } from "three";
import { extendMaterial } from "./extend-material.js";
import shader from "./shaders/weathered.glsl";
import type { Shared } from "./shared.js";

export interface Weathering {
  color: string;
  roughness: number;
  /** A GLSL expression of the vertex shader: the point at which the noise is read. */
  pattern: string;
  /** How often the noise repeats in one unit of `pattern`, across and up. */
  repeatsAcross: number;
  repeatsUp: number;
  bumpM: number;
}

/** A material for rock, driftwood or hide. */
export function createWeathered(shared: Shared, options: Weathering): MeshStandardMaterial {
  const { color, roughness, pattern, repeatsAcross, repeatsUp, bumpM } = options;
  const weathering = { value: new Vector3(repeatsAcross, repeatsUp, bumpM) };
  const uniforms = { ...shared.uniforms, weathering };
  return extendMaterial(new MeshStandardMaterial({ color, roughness }), shader, uniforms, {
    worldpos_vertex: `vPattern = ${pattern};`,
    emissivemap_fragment:
      "shadeWeathered(diffuseColor.rgb, roughnessFactor, normal, totalEmissiveRadiance);",
  });
}
