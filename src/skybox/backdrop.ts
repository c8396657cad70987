import {
  HalfFloatType,
  Mesh,
  Object3D,
  Vector2,
  type Camera,
  type ShaderMaterial,
  type WebGLRenderTarget,
} from "three";
import fragmentShader from "../../shaders/skybox/skybox.frag.glsl";
import { clamp, RAD_PER_DEG, wrap } from "../model/math.js";
import { asBackdrop, OVER, type Anchor } from "../rig/cell/anchor.js";
import { screenMaterial, screenTriangle } from "../rig/painter.js";
import { BACKDROP_ORDER, type Stagecraft } from "../rig/part.js";
import { floats } from "../rig/uniforms.js";
import { FACES, threeFromQuake } from "./faces.js";
import { ROW, waveAt, writeMotion } from "./motion.js";
import type { Scenery } from "./scenery.js";
import { ALPHA_TESTS, BLENDS } from "./script/stage.js";

/** How a skybox shows at one second. */
export interface Showing {
  opacity: number;
  intensity: number;
  /** Degrees clockwise. */
  rotation: number;
}

/**
 * One object for each cloud layer, whose `visible` shows or hides it. One shader draws them all.
 */
export const layerObjectsOf = ({ info }: Scenery): Object3D[] =>
  info.layers.map(({ name }) => Object.assign(new Object3D(), { name }));

/** One skybox on one rig. */
export class Backdrop {
  readonly mesh: Mesh;
  readonly #craft: Stagecraft;
  readonly #anchor: Anchor;
  readonly #scenery: Scenery;
  readonly #layers: readonly Object3D[];
  /**
   * One for the screen and one for the panorama, since three would otherwise switch programs twice
   * a frame.
   */
  readonly #materials: ShaderMaterial[];
  readonly #uniforms;
  /**
   * It is drawn once, unseen if need be, so that the act which shows it compiles and uploads
   * nothing.
   */
  #isWarm = false;

  constructor(
    craft: Stagecraft,
    anchor: Anchor,
    scenery: Scenery,
    layer = 0,
    layerObjects = layerObjectsOf(scenery),
  ) {
    const { faces, panorama, layers, info, engine } = scenery;
    this.#craft = craft;
    this.#anchor = anchor;
    this.#scenery = scenery;
    this.#layers = layerObjects;
    const uniforms = (this.#uniforms = {
      opacity: { value: 0 },
      intensity: { value: 1 },
      height: { value: info.height },
      turn: { value: new Vector2() },
      faces: { value: faces.map(({ texture }) => texture) },
      faceAxes: {
        value: Float32Array.from(
          faces.flatMap(({ face }) =>
            [FACES[face].right, FACES[face].up, FACES[face].normal].flatMap(threeFromQuake),
          ),
        ),
      },
      panorama: { value: panorama },
      layerMaps: { value: layers.map(({ frames }) => frames[0]) },
      layerMotions: floats(2 * ROW * layers.length),
      layerColors: floats(4 * layers.length),
      layerModes: { value: new Int32Array(2 * layers.length) },
    });
    const isLinear = layers.length === 0 && (panorama ?? faces[0].texture).type === HalfFloatType;
    const defines = {
      LAYERS: layers.length,
      BOX: faces.length > 0,
      PANORAMA: panorama !== undefined,
      WARFORK: engine === "warfork",
      IS_LINEAR: isLinear,
    };
    this.#materials = ["Sky_skybox", "Sky_skyboxPanorama"].map((name) =>
      screenMaterial(name, fragmentShader, { ...OVER, uniforms, defines, allowOverride: false }),
    );
    this.mesh = Object.assign(asBackdrop(new Mesh(screenTriangle(), this.#materials[0])), {
      name: "Sky_skybox",
      renderOrder: BACKDROP_ORDER.skybox,
    });
    this.mesh.layers.set(layer);
    for (const object of layerObjects) {
      this.mesh.add(object);
    }
    craft.root.add(this.mesh);
  }

  show(seconds: number, { opacity, intensity, rotation }: Showing): void {
    const uniforms = this.#uniforms;
    const { layers, engine } = this.#scenery;
    uniforms.opacity.value = this.#craft.shown.skybox ? opacity : 0;
    uniforms.intensity.value = intensity;
    uniforms.turn.value.set(Math.cos(rotation * RAD_PER_DEG), Math.sin(rotation * RAD_PER_DEG));
    this.mesh.visible = uniforms.opacity.value > 0 || !this.#isWarm;
    for (let i = 0; i < layers.length; i++) {
      const { stage, frames } = layers[i];
      const { rgbGen, alphaGen } = stage;
      writeMotion(stage, seconds, engine, uniforms.layerMotions.value, 2 * ROW * i);
      for (let c = 0; c < 3; c++) {
        uniforms.layerColors.value[4 * i + c] = clamp(
          Array.isArray(rgbGen) ? rgbGen[c] : waveAt(rgbGen, seconds),
          0,
          1,
        );
      }
      uniforms.layerColors.value[4 * i + 3] = clamp(
        typeof alphaGen === "number" ? alphaGen : waveAt(alphaGen, seconds),
        0,
        1,
      );
      uniforms.layerModes.value[2 * i] = this.#layers[i].visible ? BLENDS.indexOf(stage.blend) : -1;
      uniforms.layerModes.value[2 * i + 1] = ALPHA_TESTS.indexOf(stage.alphaFunc);
      // A frame's time may fall a rounding short of the moment at which its picture is due.
      uniforms.layerMaps.value[i] =
        frames[wrap(Math.floor(seconds * stage.fps + 1e-7), frames.length)];
    }
  }

  beforeDraw(camera: Camera): void {
    const { boxShare } = this.#anchor.uniforms;
    if (this.mesh.layers.test(camera.layers)) {
      boxShare.value += (1 - boxShare.value) * this.#uniforms.opacity.value;
    }
    this.#isWarm = true;
  }

  /** The environment is what the attached camera would see. */
  paintPanorama(panorama: WebGLRenderTarget): void {
    if (!this.mesh.visible || !this.mesh.layers.test(this.#craft.camera.layers)) {
      return;
    }
    this.#craft.painter.paint(this.#materials[1], panorama);
  }

  /** Frees what it holds on the GPU. The scenery can be shown again. */
  dispose(): void {
    this.mesh.removeFromParent();
    for (const each of [this.mesh.geometry, ...this.#materials, ...this.#scenery.textures]) {
      each.dispose();
    }
  }
}
