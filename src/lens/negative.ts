import {
  DepthTexture,
  FloatType,
  HalfFloatType,
  WebGLRenderTarget,
  type Camera,
  type Scene,
  type WebGLRenderer,
} from "three";
import type { EmittersPart } from "../rig/emitters/index.js";
import type { Part } from "../rig/part.js";
import type { Sky } from "../rig/sky.js";

/** Samples a pixel, or as many as the GPU has. */
const SAMPLES = { draft: 0, standard: 4, final: 8 };

const hasOverlay = (part: Part): part is EmittersPart => "overlay" in part;

/** Holds the scene's light and depth, before any effect. */
export class Negative {
  readonly target = new WebGLRenderTarget(1, 1, {
    type: HalfFloatType,
    depthTexture: new DepthTexture(1, 1, FloatType),
  });

  expose(
    renderer: WebGLRenderer,
    scene: Scene,
    camera: Camera,
    Sky: Sky,
    width: number,
    height: number,
  ): WebGLRenderTarget {
    const { target } = this;
    const samples = Math.min(SAMPLES[Sky.quality ?? "standard"], renderer.capabilities.maxSamples);
    if (target.samples !== samples) {
      Object.assign(target, { samples }).dispose();
    }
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
    overlay?.draw(camera, target);
    return target;
  }

  dispose(): void {
    this.target.dispose();
  }
}
