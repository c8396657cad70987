import type { IUniform, Material, WebGLProgramParametersWithUniforms } from "three";

/**
 * Adds `source` to both shaders of one of three's materials, and each line of `afterChunk` behind
 * the chunk that it names. The sky's own patch is chained onto this, so the material takes the air
 * like any other.
 */
export function extendMaterial<Extended extends Material>(
  material: Extended,
  source: string,
  uniforms: Record<string, IUniform>,
  afterChunk: Record<string, string>,
): Extended {
  const lines = { ...afterChunk, project_vertex: "writeWorldPoint(transformed);" };

  function extend(shader: string, stageDefine: string): string {
    let text = shader.replace("void main(", `#define ${stageDefine}\n${source}\n$&`);
    for (const [chunk, line] of Object.entries(lines)) {
      text = text.replace(`#include <${chunk}>`, `$&\n${line}`);
    }
    return text;
  }

  material.onBeforeCompile = (shader: WebGLProgramParametersWithUniforms) => {
    Object.assign(shader.uniforms, uniforms);
    shader.vertexShader = extend(shader.vertexShader, "IN_VERTEX");
    shader.fragmentShader = extend(shader.fragmentShader, "IN_FRAGMENT");
  };
  material.customProgramCacheKey = () => source + Object.values(afterChunk).join("");
  return material;
}
