// The text of the material patch: what it adds to one of three's shaders, and where.
import {
  AdditiveBlending,
  CustomBlending,
  DoubleSide,
  MultiplyBlending,
  OneFactor,
  SubtractiveBlending,
  type Material,
  type Mesh,
  type Object3D,
  type WebGLProgramParametersWithUniforms,
} from "three";
import aerialPerspective from "../../../shaders/lib/aerial-perspective.glsl";
import lighting from "../../../shaders/patch/lighting.glsl";
import { airUniforms } from "../frame-uniforms.js";
import { MAIN } from "./materials.js";
import { fitTextures, type SkyTextures } from "./texture-units.js";

/** The bits of a variant. */
const IS_LIT = 1;
const TAKES_AIR = 2;
const IS_ADDITIVE = 4;
const MULTIPLIES = 8;
const HAS_OWN_ENVIRONMENT = 16;
const CASTS_ON_ITSELF = 32;
const IS_MIRROR = 64;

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

/**
 * The materials of three's Reflector, Refractor and Water, which take no fog of their own accord.
 */
const mirrors = new WeakSet<object>();

export function noteIfMirror(object: Object3D): void {
  const flags = object as Partial<Record<"isReflector" | "isRefractor" | "isWater", boolean>>;
  if (flags.isReflector ?? flags.isRefractor ?? flags.isWater) {
    mirrors.add((object as Mesh).material);
  }
}

function airBits(material: AnyMaterial): number {
  if (mirrors.has(material)) {
    return TAKES_AIR | IS_MIRROR;
  }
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
/** A mirror's may have none, and moves no vertex. */
const MAIN_OPENING = /\bvoid\s+main\s*\([^{]*\{/;
const MIRROR_POSITION = "vSkyViewPosition = (modelViewMatrix * vec4(position, 1.0)).xyz;";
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

function fragmentDeclarations(variant: number, hasClouds: boolean, textures: SkyTextures): string {
  const defines = {
    SKY_USES_SCENE_ENVIRONMENT: !(variant & HAS_OWN_ENVIRONMENT),
    SKY_CASTS_ON_ITSELF: variant & CASTS_ON_ITSELF,
    SKY_HAS_CLOUDS: hasClouds,
    SKY_NO_CLOUD_SHADOW_MAP: !textures.cloudShadowMap,
    SKY_NO_VIEW_LUT: !textures.viewLut,
  };
  const lines = Object.entries(defines).map(([name, isOn]) => (isOn ? `#define ${name}` : ""));
  return [...lines, VARYING, aerialPerspective, variant & IS_LIT ? lighting : ""].join("\n");
}

/** Undefined for a shader in which the position cannot be found. */
function withViewPosition(vertexShader: string, variant: number): string | undefined {
  const declared = vertexShader.replace(MAIN, `${VARYING}\n$&`);
  if (declared.includes(AFTER_POSITION)) {
    return declared.replace(AFTER_POSITION, "$&\nvSkyViewPosition = mvPosition.xyz;");
  }
  return variant & IS_MIRROR ? declared.replace(MAIN_OPENING, `$&${MIRROR_POSITION}`) : undefined;
}

/**
 * Adds the air, the clouds' shadow and the ambient to a material's shader, within `textureUnits`.
 * One that has the air already, from an earlier call or from `airChunk`, is left alone.
 */
export function patchShader(
  shader: WebGLProgramParametersWithUniforms,
  material: Material,
  hasClouds: boolean,
  textureUnits: number,
): void {
  const variant = variantOf(material);
  const vertexShader = withViewPosition(shader.vertexShader, variant);
  const isDone =
    shader.vertexShader.includes(VARYING) ||
    (variant & IS_MIRROR && shader.fragmentShader.includes("skyApplyAir"));
  if (variant === UNPATCHED || isDone || !vertexShader) {
    return;
  }
  const wanted = {
    cloudShadowMap: hasClouds && (variant & IS_LIT) > 0,
    viewLut: (variant & TAKES_AIR) > 0,
  };
  const textures = fitTextures(shader, material, wanted, textureUnits);
  Object.assign(shader.uniforms, airUniforms);
  shader.vertexShader = vertexShader;
  shader.fragmentShader = shader.fragmentShader.replace(
    MAIN,
    `${fragmentDeclarations(variant, hasClouds, textures)}\n$&`,
  );
  if (variant & TAKES_AIR) {
    shader.fragmentShader = shader.fragmentShader.replace(
      DISPLAY_CHUNK,
      `${airStatement(variant)}\n$&`,
    );
  }
}
