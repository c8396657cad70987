import {
  Vector2,
  type Camera,
  type Scene,
  type Texture,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from "three";
import type { Sky } from "../rig/sky.js";
import { Chain } from "./chain.js";
import type { LensEffect } from "./effect.js";
import { Negative } from "./negative.js";

export interface LensOptions {
  renderer: WebGLRenderer;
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
  expose(this: void, t: number): WebGLRenderTarget;
  /**
   * Turns linear light into the display's sRGB values, in `target` or on the canvas. Only 8 bits
   * are dithered. Depth of field takes its depth from the last `expose`.
   */
  develop(this: void, t: number, light: Texture, target: WebGLRenderTarget | null): void;
  dispose(this: void): void;
}

export function createLens({ renderer, scene, camera, Sky }: LensOptions): Lens {
  const negative = new Negative();
  const size = new Vector2();
  const host = {
    target: null as WebGLRenderTarget | null,
    face: 0,
    level: 0,
    autoClear: true,
    autoReset: true,
  };
  let { timeline, quality } = Sky;
  let chain = new Chain(renderer, Sky, camera);

  function currentChain(): Chain {
    if (timeline === Sky.timeline && quality === Sky.quality) {
      return chain;
    }
    ({ timeline, quality } = Sky);
    chain.dispose();
    return (chain = new Chain(renderer, Sky, camera));
  }

  function borrow(): void {
    host.target = renderer.getRenderTarget();
    host.face = renderer.getActiveCubeFace();
    host.level = renderer.getActiveMipmapLevel();
    host.autoClear = renderer.autoClear;
    host.autoReset = renderer.info.autoReset;
    renderer.autoClear = renderer.info.autoReset = false;
  }

  function giveBack(): void {
    renderer.setRenderTarget(host.target, host.face, host.level);
    renderer.autoClear = host.autoClear;
    renderer.info.autoReset = host.autoReset;
  }

  function expose(t: number): WebGLRenderTarget {
    if (Sky.rig?.t !== t) {
      Sky.tick(t);
    }
    if (renderer.info.autoReset) {
      renderer.info.reset();
    }
    borrow();
    try {
      if (host.target) {
        size.set(host.target.width, host.target.height);
      } else {
        renderer.getDrawingBufferSize(size);
      }
      return negative.expose(
        renderer,
        scene,
        camera,
        Sky,
        Math.max(1, size.x),
        Math.max(1, size.y),
      );
    } finally {
      giveBack();
    }
  }

  function develop(t: number, light: Texture, target: WebGLRenderTarget | null): void {
    borrow();
    try {
      currentChain().run(t, light, negative.target.depthTexture!, target);
    } finally {
      giveBack();
    }
  }

  return {
    name: "lens",
    get effects() {
      return currentChain().effects;
    },
    expose,
    develop,
    tick: (t) => develop(t, expose(t).texture, renderer.getRenderTarget()),
    prepare: () => currentChain().prepare(),
    dispose() {
      chain.dispose();
      negative.dispose();
    },
  };
}
