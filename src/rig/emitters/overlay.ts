import {
  Color,
  FloatType,
  GreaterDepth,
  HalfFloatType,
  LessEqualDepth,
  Mesh,
  NearestFilter,
  RGFormat,
  Uniform,
  Vector3,
  WebGLRenderTarget,
  type BufferGeometry,
  type Camera,
  type Group,
  type IUniform,
  type ShaderMaterial,
  type Texture,
} from "three";
import shrink from "../../../shaders/emitters/depth-shrink.frag.glsl";
import merge from "../../../shaders/emitters/merge.frag.glsl";
import split from "../../../shaders/emitters/split.frag.glsl";
import { writeDepthRange } from "../depth-range.js";
import { NO_SKY, showFrame } from "../frame.js";
import { screenMaterial, screenTriangle } from "../painter.js";
import type { Stagecraft } from "../part.js";
import { writeView } from "../view.js";
import { PREMULTIPLIED } from "./drawable.js";
import type { Swarm } from "./swarm.js";

/** The frame's pixels, each way, to one pixel of smoke. */
const STRIDES = { draft: 3, standard: 2, final: 1 };

/** What a volume's shader knows of the scene's depth. */
export const createDepthUniforms = () => ({
  depthMap: new Uniform<Texture | null>(null),
  hasDepth: new Uniform(false),
});

const depthTarget = (): WebGLRenderTarget =>
  new WebGLRenderTarget(1, 1, {
    type: FloatType,
    format: RGFormat,
    minFilter: NearestFilter,
    magFilter: NearestFilter,
    depthBuffer: false,
  });

/** The emitters that wait for the scene's depth, by the group that holds their meshes. */
export interface Layers {
  volumes: Group;
  specks: Group;
}

/**
 * Draws particles after the scene, for a lens that has its depth. Puffs and flames go into a small
 * target, where they fade against that depth and cost far less to fill. They are merged with the
 * scene, and the other looks are drawn over them.
 */
export class Overlay {
  readonly #craft: Stagecraft;
  readonly #layers: Layers;
  readonly #depth: ReturnType<typeof createDepthUniforms>;
  readonly #volumes: Swarm[];
  readonly #picture = new WebGLRenderTarget(1, 1, {
    type: HalfFloatType,
    depthBuffer: false,
    count: 2,
  });
  readonly #depths = depthTarget();
  readonly #splits = depthTarget();
  readonly #sceneDepth = new Uniform<Texture | null>(null);
  readonly #range = new Uniform(new Vector3());
  readonly #shrink: ShaderMaterial;
  readonly #split: ShaderMaterial;
  readonly #merges: Mesh<BufferGeometry, ShaderMaterial>[];
  readonly #hostColor = new Color();
  #heldFor: Camera | undefined;
  #isCompiled = false;

  constructor(
    craft: Stagecraft,
    swarms: readonly Swarm[],
    layers: Layers,
    depth: ReturnType<typeof createDepthUniforms>,
  ) {
    this.#craft = craft;
    this.#layers = layers;
    this.#depth = depth;
    this.#volumes = swarms.filter(({ emitter }) => emitter.isSoft);
    for (const swarm of swarms) {
      if (swarm.mesh.parent !== craft.root) swarm.isHeldBack = (camera) => camera === this.#heldFor;
    }

    const [volumeMap, whereMap] = this.#picture.textures;
    whereMap.format = RGFormat;
    const defines = { STRIDE: STRIDES[craft.quality] };
    const maps = {
      depthMap: { value: this.#depths.texture },
      splitMap: { value: this.#splits.texture },
      volumeMap: { value: volumeMap },
      whereMap: { value: whereMap },
    };
    const uniforms: Record<string, IUniform> = {
      ...maps,
      sceneDepth: this.#sceneDepth,
      depthRange: this.#range,
    };
    this.#shrink = screenMaterial("Sky volumes: depth", shrink, { uniforms, defines });
    this.#split = screenMaterial("Sky volumes: split", split, { uniforms });
    this.#merges = [false, true].map((isNear) => {
      const test = { depthTest: true, depthFunc: isNear ? GreaterDepth : LessEqualDepth };
      const material = screenMaterial("Sky volumes: merge", merge, {
        ...PREMULTIPLIED,
        ...test,
        uniforms,
        defines: { ...defines, NEAR_SIDE: String(isNear) },
      });
      return Object.assign(new Mesh(screenTriangle(), material), {
        name: "Sky_volumes_merge",
        frustumCulled: false,
        visible: false,
        raycast() {},
      });
    });
    // They go first even for a host that has turned sorting off.
    layers.specks.add(...this.#merges, ...layers.specks.children);
  }

  /**
   * Whether this frame has anything to gain from it. The first does, so that no later one compiles
   * a shader.
   */
  get isNeeded(): boolean {
    for (let i = 0; i < this.#volumes.length; i++) {
      if (this.#volumes[i].count > 0) return true;
    }
    return !this.#isCompiled;
  }

  /**
   * Keeps its particles out of what `camera` draws, until it is called with none. A mirror's camera
   * still draws them.
   */
  holdBack(camera?: Camera): void {
    this.#heldFor = camera;
  }

  /**
   * Adds the particles to a target that holds the rest of the scene and its `depthTexture`. It is
   * left as the renderer's target.
   */
  draw(camera: Camera, target: WebGLRenderTarget): void {
    const { renderer, frame, painter, quality } = this.#craft;
    const { autoClear } = renderer;
    const hostAlpha = renderer.getClearAlpha();
    const width = Math.ceil(target.width / STRIDES[quality]);
    const height = Math.ceil(target.height / STRIDES[quality]);
    renderer.getClearColor(this.#hostColor);
    this.#isCompiled = true;
    this.#picture.setSize(width, height);
    this.#depths.setSize(width, height);
    this.#splits.setSize(width + 1, height + 1);
    this.#sceneDepth.value = target.depthTexture;
    writeDepthRange(this.#range.value, camera);
    try {
      this.#setDrawing(true, target);
      renderer.setClearColor(0, 0);
      showFrame(frame);
      painter.paint(this.#shrink, this.#depths);
      renderer.autoClear = true;
      this.#drawLayer(this.#layers.volumes, camera, this.#picture);
      painter.paint(this.#split, this.#splits);
      renderer.autoClear = false;
      this.#drawLayer(this.#layers.specks, camera, target);
    } finally {
      this.#setDrawing(false, target);
      showFrame(NO_SKY);
      renderer.setClearColor(this.#hostColor, hostAlpha);
      renderer.autoClear = autoClear;
    }
  }

  dispose(): void {
    for (const made of [
      this.#picture,
      this.#depths,
      this.#splits,
      this.#shrink,
      this.#split,
      ...this.#merges.flatMap(({ geometry, material }) => [geometry, material]),
    ]) {
      made.dispose();
    }
  }

  #setDrawing(isDrawing: boolean, target: WebGLRenderTarget): void {
    this.#depth.depthMap.value = isDrawing ? this.#depths.texture : null;
    this.#depth.hasDepth.value = this.#merges[0].visible = this.#merges[1].visible = isDrawing;
    // Particles write no depth, so the texture is already right.
    target.resolveDepthBuffer = !isDrawing;
  }

  #drawLayer(layer: Group, camera: Camera, target: WebGLRenderTarget): void {
    const { renderer, frame, root } = this.#craft;
    renderer.setRenderTarget(target);
    writeView(frame, root, camera, renderer);
    renderer.render(layer, camera);
  }
}
