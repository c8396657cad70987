import { MeshStandardMaterial, Vector3, type MeshStandardMaterialParameters } from "three";
import shader from "./shaders/weathered.glsl";
import { dress, type Story } from "./story.js";

/**
 * `pattern` is GLSL for where the noise is read, and `weathering` is as shaders/weathered.glsl
 * takes it.
 */
export function weathered(
  story: Story,
  surface: MeshStandardMaterialParameters,
  pattern: string,
  ...weathering: [number, number, number]
): MeshStandardMaterial {
  return dress(
    new MeshStandardMaterial(surface),
    shader,
    { ...story.uniforms, weathering: { value: new Vector3(...weathering) } },
    {
      worldpos_vertex: `vPattern = ${pattern};`,
      emissivemap_fragment:
        "weather(diffuseColor.rgb, roughnessFactor, normal, totalEmissiveRadiance);",
    },
  );
}
