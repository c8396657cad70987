import { DepthTexture, FloatType, HalfFloatType, WebGLRenderTarget, type Camera, type Scene, type WebGLRenderer } from "three";
import type { Sky } from "../rig/sky.js";

/** Samples a pixel, or as many as the GPU has. */
const SAMPLES = { draft: 0, standard: 4, final: 8 };

const createTarget = (): WebGLRenderTarget => new WebGLRenderTarget(1, 1, { type: HalfFloatType, depthTexture: new DepthTexture(1, 1, FloatType) });

/** Holds the scene's light and depth, before any effect. */
export class Negative {
  readonly #target = createTarget();

  /** What the last exposure drew into. */
  get latest(): WebGLRenderTarget {
    return this.#target;
  }

  expose(renderer: WebGLRenderer, scene: Scene, camera: Camera, Sky: Sky, width: number, height: number): WebGLRenderTarget {
    const target = this.#target;
    const samples = Math.min(SAMPLES[Sky.quality ?? "standard"], renderer.capabilities.maxSamples);
    if (target.samples !== samples) Object.assign(target, { samples }).dispose();
    target.setSize(width, height);
    renderer.setRenderTarget(target);
    // A mirror in the scene may count on the clearing that the lens has turned off.
    renderer.autoClear = true;
    renderer.render(scene, camera);
    return target;
  }

  dispose(): void {
    this.#target.dispose();
  }
}
