import { DepthTexture, FloatType, HalfFloatType, WebGLRenderTarget, type Camera, type Scene, type WebGLRenderer } from "three";
import type { EmittersPart } from "../rig/emitters/index.js";
import type { Part } from "../rig/part.js";
import type { Sky } from "../rig/sky.js";

/** Samples a pixel, or as many as the GPU has. */
const SAMPLES = { draft: 0, standard: 4, final: 8 };

const createTarget = (): WebGLRenderTarget => new WebGLRenderTarget(1, 1, { type: HalfFloatType, depthTexture: new DepthTexture(1, 1, FloatType) });

const hasOverlay = (part: Part): part is EmittersPart => "overlay" in part;

/** Holds the scene's light and depth, before any effect. */
export class Negative {
  readonly #scene = createTarget();
  /** The scene with the particles that needed its depth. It takes no memory until there are some. */
  readonly #merged = createTarget();
  /** What the last exposure gave. */
  latest = this.#scene;

  expose(renderer: WebGLRenderer, scene: Scene, camera: Camera, Sky: Sky, width: number, height: number): WebGLRenderTarget {
    const target = this.#scene;
    const samples = Math.min(SAMPLES[Sky.quality ?? "standard"], renderer.capabilities.maxSamples);
    if (target.samples !== samples) Object.assign(target, { samples }).dispose();
    target.setSize(width, height);
    const offered = Sky.rig?.parts.find(hasOverlay)?.overlay;
    const overlay = offered?.isNeeded ? offered : undefined;
    renderer.setRenderTarget(target);
    // A mirror in the scene may count on the clearing that the lens has turned off.
    renderer.autoClear = true;
    try {
      overlay?.holdBack(camera);
      renderer.render(scene, camera);
    } finally {
      overlay?.holdBack();
    }
    if (!overlay) return (this.latest = target);
    this.#merged.setSize(width, height);
    overlay.draw(camera, target, this.#merged);
    return (this.latest = this.#merged);
  }

  dispose(): void {
    this.#scene.dispose();
    this.#merged.dispose();
  }
}
