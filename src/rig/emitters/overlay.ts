import { Color, HalfFloatType, NoBlending, Uniform, Vector3, WebGLRenderTarget, type Camera, type ShaderMaterial, type Texture } from "three";
import merge from "../../../shaders/emitters/merge.frag.glsl";
import { writeDepthRange } from "../depth-range.js";
import { NO_SKY, showFrame } from "../frame.js";
import { screenMaterial } from "../painter.js";
import type { Stagecraft } from "../part.js";
import { writeView } from "../view.js";
import type { Swarm } from "./swarm.js";

/** The frame's pixels, each way, to one pixel of smoke. */
const STRIDES = { draft: 2, standard: 2, final: 1 };

/** What a volume's shader knows of the scene's depth. A stride of 0 means that there is none to read. */
export const createDepthUniforms = () => ({ depthMap: new Uniform<Texture | null>(null), depthRange: new Uniform(new Vector3()), depthStride: new Uniform(0) });

/**
 * Draws particles after the scene, for a lens that has its depth. Puffs and flames go into a small target, where they fade
 * against that depth and cost a quarter as much to fill. They are merged with the scene, and the other looks are drawn over them.
 */
export class Overlay {
  readonly #craft: Stagecraft;
  readonly #depth: ReturnType<typeof createDepthUniforms>;
  readonly #volumes: Swarm[];
  readonly #specks: Swarm[];
  readonly #target = new WebGLRenderTarget(1, 1, { type: HalfFloatType, depthBuffer: false });
  readonly #scene = new Uniform<Texture | null>(null);
  readonly #merge: ShaderMaterial;
  readonly #hostColor = new Color();
  #heldFor: Camera | undefined;
  #isCompiled = false;

  /** `swarms` are in the order of drawing. */
  constructor(craft: Stagecraft, swarms: readonly Swarm[], depth: ReturnType<typeof createDepthUniforms>) {
    this.#craft = craft;
    this.#depth = depth;
    this.#volumes = swarms.filter(({ emitter }) => emitter.isVolume);
    this.#specks = swarms.filter(({ emitter }) => !emitter.isVolume && emitter.order >= 0);
    for (const swarm of [...this.#volumes, ...this.#specks]) swarm.isHeldBack = (camera) => camera === this.#heldFor;
    const uniforms = { ...depth, sceneMap: this.#scene, volumeMap: { value: this.#target.texture } };
    this.#merge = screenMaterial("Sky volumes", merge, { uniforms, blending: NoBlending, depthTest: true, depthWrite: true });
  }

  /** Whether this frame has anything to gain from it. The first does, so that no later one compiles a shader. */
  get isNeeded(): boolean {
    for (let i = 0; i < this.#volumes.length; i++) if (this.#volumes[i].count > 0) return true;
    return !this.#isCompiled;
  }

  /** Keeps its particles out of what `camera` draws, until it is called with none. A mirror's camera still draws them. */
  holdBack(camera?: Camera): void {
    this.#heldFor = camera;
  }

  /** Copies the light and depth of `from` to `into`, and adds the particles. It leaves `into` as the renderer's target. */
  draw(camera: Camera, from: WebGLRenderTarget, into: WebGLRenderTarget): void {
    const { renderer, frame, painter, quality } = this.#craft;
    const { depthMap, depthRange, depthStride } = this.#depth;
    const stride = STRIDES[quality];
    const { autoClear } = renderer;
    const hostAlpha = renderer.getClearAlpha();
    renderer.getClearColor(this.#hostColor);
    this.#isCompiled = true;
    this.#target.setSize(Math.ceil(from.width / stride), Math.ceil(from.height / stride));
    this.#scene.value = from.texture;
    try {
      renderer.autoClear = false;
      renderer.setClearColor(0, 0);
      showFrame(frame);
      depthMap.value = from.depthTexture;
      depthStride.value = stride;
      writeDepthRange(depthRange.value, camera);
      renderer.setRenderTarget(this.#target);
      renderer.clear();
      this.#drawAll(this.#volumes, camera);
      renderer.setRenderTarget(into);
      renderer.clear(false, true, false);
      painter.paint(this.#merge, into);
      this.#drawAll(this.#specks, camera);
    } finally {
      depthMap.value = null;
      depthStride.value = 0;
      showFrame(NO_SKY);
      renderer.setClearColor(this.#hostColor, hostAlpha);
      renderer.autoClear = autoClear;
    }
  }

  dispose(): void {
    this.#target.dispose();
    this.#merge.dispose();
  }

  #drawAll(swarms: readonly Swarm[], camera: Camera): void {
    const { renderer, frame, root } = this.#craft;
    writeView(frame, root, camera, renderer);
    for (let i = 0; i < swarms.length; i++) if (swarms[i].count > 0) renderer.render(swarms[i].mesh, camera);
  }
}
