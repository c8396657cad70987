import { HalfFloatType, Object3D, Vector2, Vector4, type Camera, type Mesh } from "three";
import { declareInts } from "../../shaders/declare.js";
import source from "../../shaders/skybox/skybox.frag.glsl";
import type { Target } from "../backend/backend.js";
import { FullscreenPass } from "../backend/fullscreen-pass.js";
import { clamp, RAD_PER_DEG, wrap } from "../model/math.js";
import type { CellAnchor } from "../rig/cell/anchor.js";
import { BACKDROP_ORDER, BLEND_OVER, placedByShader } from "../rig/drawables.js";
import type { RigContext } from "../rig/part.js";
import { FACES, threeFromCubeMap, threeFromQuake, type FaceName } from "./faces.js";
import { MOTION_LENGTH, waveAt, writeMotion } from "./motion.js";
import { ALPHA_TESTS, BLENDS, type SkyStage } from "./script/stage.js";
import type { SkyboxTextures } from "./skybox-textures.js";

/** How a skybox shows at one second. */
export interface Appearance {
  opacity: number;
  intensity: number;
  /** Degrees clockwise. */
  rotation: number;
}

/** A frame's time may fall a rounding short of the moment at which its picture is due. */
const FRAME_TOLERANCE = 1e-7;

/** Such as `BLEND_ADD`, for its index. */
function declareNames(prefix: string, names: readonly string[]): string {
  return declareInts(Object.fromEntries(names.map((name, i) => [prefix + name.toUpperCase(), i])));
}

const fragmentShader = declareNames("BLEND_", BLENDS) + declareNames("TEST_", ALPHA_TESTS) + source;

/**
 * One object for each cloud layer, whose `visible` shows or hides it. One shader draws them all.
 */
export function createLayerObjects({ info }: SkyboxTextures): Object3D[] {
  return info.layers.map(({ name }) => Object.assign(new Object3D(), { name }));
}

/** A `mat3` of the picture's right, its up and its normal. */
function axesOf(face: FaceName, isThreeCubeMap = false): number[] {
  const { right, up, normal } = FACES[face];
  return [right, up, normal].flatMap(isThreeCubeMap ? threeFromCubeMap : threeFromQuake);
}

function writeColor(color: Vector4, { rgbGen, alphaGen }: SkyStage, seconds: number): void {
  for (let c = 0; c < 3; c++) {
    color.setComponent(c, clamp(Array.isArray(rgbGen) ? rgbGen[c] : waveAt(rgbGen, seconds), 0, 1));
  }
  color.w = clamp(typeof alphaGen === "number" ? alphaGen : waveAt(alphaGen, seconds), 0, 1);
}

/** The uniforms of shaders/skybox. */
function createUniforms({ faces, isThreeCubeMap, panorama, layers, info }: SkyboxTextures) {
  const layerStructs = layers.map(({ stage }) => ({
    motion: new Float32Array(MOTION_LENGTH),
    color: new Vector4(),
    isVisible: true,
    blend: BLENDS.indexOf(stage.blend),
    alphaTest: ALPHA_TESTS.indexOf(stage.alphaFunc),
  }));
  return {
    opacity: { value: 0 },
    intensity: { value: 1 },
    cloudHeight: { value: info.height },
    rotation: { value: new Vector2() },
    faces: { value: faces.map(({ texture }) => texture) },
    faceAxes: {
      value: Float32Array.from(faces.flatMap(({ face }) => axesOf(face, isThreeCubeMap))),
    },
    panorama: { value: panorama },
    layers: { value: layerStructs },
    layerMaps: { value: layers.map(({ frames }) => frames[0]) },
  };
}

/** One skybox on one rig. */
export class SkyboxMesh {
  readonly mesh: Mesh;
  readonly #context: RigContext;
  readonly #anchor: CellAnchor;
  readonly #textures: SkyboxTextures;
  readonly #layerObjects: readonly Object3D[];
  readonly #uniforms: ReturnType<typeof createUniforms>;
  /** With one material for both, three would switch its program twice a frame. */
  readonly #screenPass: FullscreenPass;
  readonly #panoramaPass: FullscreenPass;
  /**
   * It is drawn once, unseen if need be, so that the act which shows it compiles and uploads
   * nothing.
   */
  #needsCompiling = true;

  constructor(
    context: RigContext,
    anchor: CellAnchor,
    textures: SkyboxTextures,
    cameraLayer = 0,
    layerObjects = createLayerObjects(textures),
  ) {
    const { faces, panorama, layers, engine } = textures;
    this.#context = context;
    this.#anchor = anchor;
    this.#textures = textures;
    this.#layerObjects = layerObjects;
    this.#uniforms = createUniforms(textures);
    const defines = {
      LAYER_COUNT: layers.length,
      HAS_BOX: faces.length > 0,
      HAS_PANORAMA: panorama !== undefined,
      IS_WARFORK: engine === "warfork",
      IS_LINEAR: layers.length === 0 && (panorama ?? faces[0].texture).type === HalfFloatType,
    };
    const options = {
      fragmentShader,
      defines,
      uniforms: this.#uniforms,
      allowOverride: false,
      ...BLEND_OVER,
    };
    this.#screenPass = new FullscreenPass(context.backend, { name: "Sky_skybox", ...options });
    this.#panoramaPass = new FullscreenPass(context.backend, {
      name: "Sky_skyboxPanorama",
      ...options,
    });
    this.mesh = placedByShader(this.#screenPass.mesh, "Sky_skybox", BACKDROP_ORDER.skybox);
    this.mesh.layers.set(cameraLayer);
    for (const object of layerObjects) {
      this.mesh.add(object);
    }
    context.root.add(this.mesh);
  }

  update(seconds: number, { opacity, intensity, rotation }: Appearance): void {
    const uniforms = this.#uniforms;
    const { layers, engine } = this.#textures;
    uniforms.opacity.value = this.#context.shown.skybox ? opacity : 0;
    uniforms.intensity.value = intensity;
    uniforms.rotation.value.set(Math.cos(rotation * RAD_PER_DEG), Math.sin(rotation * RAD_PER_DEG));
    this.mesh.visible = uniforms.opacity.value > 0 || this.#needsCompiling;
    for (let i = 0; i < layers.length; i++) {
      const { stage, frames } = layers[i];
      const layer = uniforms.layers.value[i];
      writeMotion(stage, seconds, engine, layer.motion);
      writeColor(layer.color, stage, seconds);
      layer.isVisible = this.#layerObjects[i].visible;
      const frame = Math.floor(seconds * stage.fps + FRAME_TOLERANCE);
      uniforms.layerMaps.value[i] = frames[wrap(frame, frames.length)];
    }
  }

  beforeDraw(camera: Camera): void {
    this.#needsCompiling = false;
    if (!this.mesh.layers.test(camera.layers)) {
      return;
    }
    const { skyboxShare } = this.#anchor.uniforms;
    skyboxShare.value += (1 - skyboxShare.value) * this.#uniforms.opacity.value;
  }

  /** The environment is what the attached camera would see. */
  drawPanorama(panorama: Target): void {
    if (this.mesh.visible && this.mesh.layers.test(this.#context.camera.layers)) {
      this.#panoramaPass.draw(panorama);
    }
  }

  /** Frees what it holds on the GPU. The textures can be shown again. */
  dispose(): void {
    for (const resource of [this.#screenPass, this.#panoramaPass, ...this.#textures.all]) {
      resource.dispose();
    }
  }
}
