import { Vector2, type Camera, type Scene, type Texture } from "three";
import type { Renderer, Target } from "../backend/backend.js";
import { backendOf } from "../backend/webgl/webgl-backend.js";
import type { Sky } from "../rig/sky.js";
import { EffectChain } from "./chain.js";
import type { LensEffect } from "./effect.js";
import { SceneTarget } from "./scene-target.js";

export interface LensOptions {
  renderer: Renderer;
  scene: Scene;
  camera: Camera;
  /** Already attached. The lens follows its timeline and its quality. */
  Sky: Sky;
}

/**
 * The director's last stage. A frame has the size of the renderer's present target, or else of its
 * canvas.
 */
export interface Lens {
  readonly name: string;
  /** The effects that the timeline asks for, in order. */
  readonly effects: readonly LensEffect[];
  /** Exposes and develops, into the renderer's present target. */
  tick(this: void, t: number): void;
  /** Resolves when the timeline's LUTs are loaded. */
  prepare(this: void, t?: number): Promise<void>;
  /**
   * Draws the scene, as it has been staged for `t`, into a linear half-float target with a
   * `depthTexture`. The next call overwrites it.
   */
  expose(this: void, t: number): Target;
  /**
   * Turns linear light into the display's sRGB values, in `target` or on the canvas. Only 8 bits
   * are dithered. Depth of field takes its depth from the last `expose`.
   */
  develop(this: void, t: number, light: Texture, target: Target | null): void;
  dispose(this: void): void;
}

export function createLens({ renderer, scene, camera, Sky }: LensOptions): Lens {
  const backend = backendOf(renderer);
  const sceneTarget = new SceneTarget(backend, Sky);
  const size = new Vector2();
  let { timeline, quality } = Sky;
  let chain = new EffectChain(renderer, Sky, camera);

  function currentChain(): EffectChain {
    if (timeline !== Sky.timeline || quality !== Sky.quality) {
      timeline = Sky.timeline;
      quality = Sky.quality;
      chain.dispose();
      chain = new EffectChain(renderer, Sky, camera);
    }
    return chain;
  }

  function expose(t: number): Target {
    if (Sky.rig?.t !== t) {
      Sky.tick(t);
    }
    const { width, height } = backend.getHostTargetSize(size);
    sceneTarget.draw(scene, camera, Math.max(1, width), Math.max(1, height));
    return sceneTarget.target;
  }

  function develop(t: number, light: Texture, target: Target | null): void {
    currentChain().run(t, light, sceneTarget.target.depthTexture!, target);
  }

  return {
    name: "lens",
    get effects() {
      return currentChain().effects;
    },
    expose,
    develop,
    tick: (t) => develop(t, expose(t).texture, backend.hostTarget),
    prepare: () => currentChain().prepare(),
    dispose() {
      chain.dispose();
      sceneTarget.dispose();
    },
  };
}
