// Macs, Windows and phones give a fragment shader 16 textures, and one with more does not link.
import type { Material, WebGLProgramParametersWithUniforms as Shader } from "three";

/** What the sky's patch may read. */
export interface SkyTextures {
  cloudShadowMap: boolean;
  viewLut: boolean;
}

/** A shader's flags that end in "Map" and cost its fragments no texture, or none of their own. */
const NOT_SAMPLED = /^(displacement|packedNormal)Map$/;

const shadowMapsOf = (shader: Shader): number =>
  shader.numSunLightShadows +
  shader.numDirLightShadows +
  shader.numPointLightShadows +
  shader.numSpotLightShadows;

/** Those of three and of the host. */
function countTextures(shader: Shader): number {
  const LTC_TABLES = 2;
  const maps = Object.entries(shader).filter(
    ([name, isUsed]) => /map$/i.test(name) && isUsed === true && !NOT_SAMPLED.test(name),
  );
  // three has not yet filled its own uniforms, so these are the host's.
  const added = Object.entries(shader.uniforms).filter(
    ([name, { value }]) => value?.isTexture && !/^(sky|dfgLUT)/.test(name),
  );
  const lightTextures =
    (shader.shadowMapEnabled ? shadowMapsOf(shader) : 0) +
    shader.numSpotLightMaps +
    (shader.numRectAreaLights > 0 ? LTC_TABLES : 0);
  const tables = ["dfgLUT" in shader.uniforms, shader.transmission].filter(Boolean);
  const isLit = "directionalLights" in shader.uniforms;
  return maps.length + added.length + tables.length + (isLit ? lightTextures : 0);
}

/**
 * Gives up parts of the sky, the least missed first, until a shader has no more than `units`
 * textures. Returns those of `wanted` that are left.
 */
export function fitTextures(
  shader: Shader,
  material: Material,
  wanted: SkyTextures,
  units: number,
): SkyTextures {
  const kept = { ...wanted };
  let excess = countTextures(shader) + Object.values(wanted).filter(Boolean).length - units;
  const lost: string[] = [];
  function giveUp<Owner>(owner: Owner, flag: keyof Owner, what: string): void {
    if (excess > 0 && owner[flag]) {
      Object.assign(owner!, { [flag]: false });
      lost.push(what);
      excess--;
    }
  }

  giveUp(kept, "cloudShadowMap", "the shapes of cloud shadows");
  giveUp(kept, "viewLut", "the sky's tint on its air");
  if (!Reflect.get(material, "envMap")) {
    giveUp(shader, "envMap", "reflections");
  }
  giveUp(shader, "shadowMapEnabled", "shadows");
  if (lost.length > 0) {
    const name = material.name || material.type;
    console.warn(
      `sky-director: this GPU gives a material ${units} textures, ` +
        `so "${name}" is drawn without ${lost.join(", ")}.`,
    );
  }
  return kept;
}
