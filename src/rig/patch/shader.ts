import {
  AdditiveBlending,
  CustomBlending,
  DoubleSide,
  MultiplyBlending,
  OneFactor,
  SubtractiveBlending,
  type Material,
  type WebGLProgramParametersWithUniforms,
} from "three";
import air from "../../../shaders/lib/air.glsl";
import lighting from "../../../shaders/patch-lighting.glsl";
import { airUniforms } from "../frame.js";

/** The bits of a variant. */
const LIT = 1;
const IN_AIR = 2;
const ADDS = 4;
const MULTIPLIES = 8;
const OWN_ENVIRONMENT = 16;
const CASTS_ON_ITSELF = 32;

type Traits = Material &
  Partial<
    Record<
      | "fog"
      | "envMap"
      | "isShadowMaterial"
      | "isMeshStandardMaterial"
      | "isMeshLambertMaterial"
      | "isMeshPhongMaterial"
      | "isMeshToonMaterial",
      unknown
    >
  >;

/** All that the patch's text depends on. 0 is a material that it leaves alone. */
export function variantOf(material: Traits): number {
  const { blending } = material;
  const isLit =
    material.isMeshStandardMaterial ??
    material.isMeshLambertMaterial ??
    material.isMeshPhongMaterial ??
    material.isMeshToonMaterial;
  // By default three draws a one-sided surface's far side into a shadow map, which cannot shade its
  // near side.
  const castsOnItself =
    material.side === DoubleSide ||
    material.shadowSide === DoubleSide ||
    material.shadowSide === material.side;
  const light = isLit
    ? LIT | (material.envMap ? OWN_ENVIRONMENT : 0) | (castsOnItself ? CASTS_ON_ITSELF : 0)
    : 0;
  if (material.fog !== true || material.isShadowMaterial) {
    return light;
  }
  const adds =
    blending === AdditiveBlending ||
    blending === SubtractiveBlending ||
    (blending === CustomBlending && material.blendDst === OneFactor);
  return light | IN_AIR | (adds ? ADDS : blending === MultiplyBlending ? MULTIPLIES : 0);
}

const MAIN = /void\s+main\s*\(/;
const VARYING = "varying vec3 vSkyViewPosition;";
const AFTER_POSITION = "#include <fog_vertex>";
/** Where a fragment is still linear light: before the first of these that the shader has. */
const DISPLAY_STEP = /#include <(tonemapping|colorspace|fog)_fragment>/;

function airStep(variant: number): string {
  const kept = "skyAirAt(skyOffsetOf(vSkyViewPosition)).kept";
  if (variant & ADDS) {
    return `gl_FragColor.rgb *= ${kept};`;
  }
  if (variant & MULTIPLIES) {
    return `gl_FragColor.rgb = mix(vec3(1.0), gl_FragColor.rgb, ${kept});`;
  }
  return "gl_FragColor.rgb = skyApplyAir(gl_FragColor.rgb, vSkyViewPosition);";
}

/**
 * Adds the air, the clouds' shade and the ambient to one of three's shaders. A second call does
 * nothing.
 */
export function patchShader(
  shader: WebGLProgramParametersWithUniforms,
  variant: number,
  isClouded: boolean,
): void {
  if (
    variant === 0 ||
    shader.vertexShader.includes(VARYING) ||
    !shader.vertexShader.includes(AFTER_POSITION)
  ) {
    return;
  }
  Object.assign(shader.uniforms, airUniforms);
  const lights =
    variant & LIT
      ? [
          variant & OWN_ENVIRONMENT ? "" : "#define SKY_SCENE_ENVIRONMENT",
          variant & CASTS_ON_ITSELF ? "#define SKY_CASTS_ON_ITSELF" : "",
          isClouded ? "#define SKY_CLOUDED" : "",
          lighting,
        ].join("\n")
      : "";
  shader.vertexShader = shader.vertexShader
    .replace(MAIN, `${VARYING}\n$&`)
    .replace(AFTER_POSITION, "$&\nvSkyViewPosition = mvPosition.xyz;");
  shader.fragmentShader = shader.fragmentShader.replace(MAIN, `${VARYING}\n${air}\n${lights}\n$&`);
  if (variant & IN_AIR) {
    shader.fragmentShader = shader.fragmentShader.replace(DISPLAY_STEP, `${airStep(variant)}\n$&`);
  }
}
