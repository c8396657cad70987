// The text of the material patch: what it adds to one of three's shaders, and where.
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
import aerialPerspective from "../../../shaders/lib/aerial-perspective.glsl";
import lighting from "../../../shaders/patch/lighting.glsl";
import { airUniforms } from "../frame-uniforms.js";
import { MAIN } from "./materials.js";

/** The bits of a variant. */
const IS_LIT = 1;
const TAKES_AIR = 2;
const IS_ADDITIVE = 4;
const MULTIPLIES = 8;
const HAS_OWN_ENVIRONMENT = 16;
const CASTS_ON_ITSELF = 32;

/** The variant of a material that the patch leaves alone. */
export const UNPATCHED = 0;

type AnyMaterial = Material &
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

function lightingBits(material: AnyMaterial): number {
  const isLit =
    material.isMeshStandardMaterial ??
    material.isMeshLambertMaterial ??
    material.isMeshPhongMaterial ??
    material.isMeshToonMaterial;
  if (!isLit) {
    return 0;
  }
  // By default three draws a one-sided surface's far side into a shadow map, and that cannot shade
  // its near side.
  const { side, shadowSide } = material;
  const castsOnItself = side === DoubleSide || shadowSide === DoubleSide || shadowSide === side;
  return (
    IS_LIT | (material.envMap ? HAS_OWN_ENVIRONMENT : 0) | (castsOnItself ? CASTS_ON_ITSELF : 0)
  );
}

function airBits(material: AnyMaterial): number {
  if (material.fog !== true || material.isShadowMaterial) {
    return 0;
  }
  const { blending } = material;
  if (blending === MultiplyBlending) {
    return TAKES_AIR | MULTIPLIES;
  }
  const isAdditive =
    blending === AdditiveBlending ||
    blending === SubtractiveBlending ||
    (blending === CustomBlending && material.blendDst === OneFactor);
  return isAdditive ? TAKES_AIR | IS_ADDITIVE : TAKES_AIR;
}

/** All about a material that the patch's text depends on, as bits. */
export function variantOf(material: Material): number {
  return lightingBits(material) | airBits(material);
}

const VARYING = "varying vec3 vSkyViewPosition;";
/** By here a vertex shader has found `mvPosition`. */
const AFTER_POSITION = "#include <fog_vertex>";
/** A fragment is still linear light before the first of these that its shader has. */
const DISPLAY_CHUNK = /#include <(tonemapping|colorspace|fog)_fragment>/;

/** Light that is added to what lies behind, or multiplies it, is only faded. */
function airStatement(variant: number): string {
  const transmittance = "skyScatteringAt(vSkyViewPosition).transmittance";
  if (variant & IS_ADDITIVE) {
    return `gl_FragColor.rgb *= ${transmittance};`;
  }
  if (variant & MULTIPLIES) {
    return `gl_FragColor.rgb = mix(vec3(1.0), gl_FragColor.rgb, ${transmittance});`;
  }
  return "gl_FragColor.rgb = skyApplyAir(gl_FragColor.rgb, vSkyViewPosition);";
}

function fragmentDeclarations(variant: number, hasClouds: boolean): string {
  const lines = [VARYING, aerialPerspective];
  if (variant & IS_LIT) {
    if (!(variant & HAS_OWN_ENVIRONMENT)) {
      lines.push("#define SKY_USES_SCENE_ENVIRONMENT");
    }
    if (variant & CASTS_ON_ITSELF) {
      lines.push("#define SKY_CASTS_ON_ITSELF");
    }
    if (hasClouds) {
      lines.push("#define SKY_HAS_CLOUDS");
    }
    lines.push(lighting);
  }
  return lines.join("\n");
}

/** Adds the air, the clouds' shadow and the ambient to a shader. A second call does nothing. */
export function patchShader(
  shader: WebGLProgramParametersWithUniforms,
  variant: number,
  hasClouds: boolean,
): void {
  const { vertexShader, fragmentShader } = shader;
  if (
    variant === UNPATCHED ||
    vertexShader.includes(VARYING) ||
    !vertexShader.includes(AFTER_POSITION)
  ) {
    return;
  }
  Object.assign(shader.uniforms, airUniforms);
  shader.vertexShader = vertexShader
    .replace(MAIN, `${VARYING}\n$&`)
    .replace(AFTER_POSITION, "$&\nvSkyViewPosition = mvPosition.xyz;");
  shader.fragmentShader = fragmentShader.replace(
    MAIN,
    `${fragmentDeclarations(variant, hasClouds)}\n$&`,
  );
  if (variant & TAKES_AIR) {
    shader.fragmentShader = shader.fragmentShader.replace(
      DISPLAY_CHUNK,
      `${airStatement(variant)}\n$&`,
    );
  }
}
