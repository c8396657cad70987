// Materials that run our GLSL in place of three's, or after it.
import { ShaderMaterial, type Material } from "three";
import type { ShaderOptions, Shaders } from "../backend.js";
import { airUniforms } from "../frame-uniforms.js";

export const MAIN = /\bvoid\s+main\s*\(/;
const HOST_MAIN = "void skyHostMain(";
const HOST_OUTPUTS = "vec3 skyHostNormal = vec3(0.0), skyHostEmission = vec3(0.0);";

/** The chunk in which a lit material hands its `outgoingLight` on. */
const OUTPUT_CHUNK = "#include <opaque_fragment>";
const UNLIT_OUTPUT =
  "skyHostNormal = normal; skyHostEmission = totalEmissiveRadiance; outgoingLight = diffuseColor.rgb;";
/** The chunks that follow once a material has found its linear colour. */
const DISPLAY_CHUNKS =
  /#include <(tonemapping|colorspace|fog|premultiplied_alpha|dithering|logdepthbuf)_fragment>/g;

export function createMaterial(options: ShaderOptions): Material {
  return new ShaderMaterial({ ...options, uniforms: { ...airUniforms, ...options.uniforms } });
}

export function replaceShaders(
  material: Material,
  { vertexShader, fragmentShader, uniforms, defines }: Shaders,
): void {
  material.defines = { ...material.defines, ...defines };
  material.onBeforeCompile = (shader) => {
    shader.vertexShader = vertexShader;
    shader.fragmentShader = fragmentShader;
    Object.assign(shader.uniforms, airUniforms, uniforms);
  };
  material.customProgramCacheKey = () => fragmentShader;
}

function unlitFragmentShader(source: string): string {
  const isLit = source.includes("totalEmissiveRadiance");
  const unlit = isLit ? source.replace(OUTPUT_CHUNK, `${UNLIT_OUTPUT}\n$&`) : source;
  return `${HOST_OUTPUTS}\n${unlit.replace(DISPLAY_CHUNKS, "").replace(MAIN, HOST_MAIN)}`;
}

export function extendUnlit(
  original: Material,
  { vertexShader, fragmentShader, uniforms, defines }: Shaders,
): Material {
  const material = original.clone();
  // A clone has uniforms of its own, which the host would no longer reach.
  if (material instanceof ShaderMaterial) {
    material.uniforms = { ...(original as ShaderMaterial).uniforms };
  }
  material.defines = { ...original.defines, ...defines };
  material.onBeforeCompile = (shader, renderer) => {
    original.onBeforeCompile.call(material, shader, renderer);
    shader.vertexShader = `${shader.vertexShader.replace(MAIN, HOST_MAIN)}\n${vertexShader}`;
    shader.fragmentShader = `${unlitFragmentShader(shader.fragmentShader)}\n${fragmentShader}`;
    Object.assign(shader.uniforms, airUniforms, uniforms);
  };
  material.customProgramCacheKey = () => `${original.customProgramCacheKey()} sky-unlit`;
  return material;
}
