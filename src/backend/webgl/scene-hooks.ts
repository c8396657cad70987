import type { Camera, Scene, WebGLRenderer } from "three";
import type { SceneHooks } from "../backend.js";
import { DrawOrder } from "./draw-order.js";

type HookName = "onBeforeRender" | "onAfterRender";
/** three gives a scene's hooks these, whatever their types say. */
type Hook = (renderer: WebGLRenderer, scene: Scene, camera: Camera, ...rest: unknown[]) => void;

/** Runs our listeners with one of a scene's hooks, whatever the host assigns to it later. */
class SharedHook {
  readonly #listeners = new Set<Hook>();
  readonly #scene: Scene;
  readonly #name: HookName;
  #hostHook!: Hook;
  #wrapper!: Hook;

  constructor(scene: Scene, name: HookName) {
    this.#scene = scene;
    this.#name = name;
  }

  /** Returns the way to undo it. */
  listen(listener: Hook): () => void {
    const scene = this.#scene;
    const name = this.#name;
    if (this.#listeners.size === 0) {
      this.#wrap(scene[name] as Hook);
      Object.defineProperty(scene, name, {
        configurable: true,
        get: () => this.#wrapper,
        set: this.#wrap.bind(this),
      });
    }
    this.#listeners.add(listener);
    return () => {
      if (this.#listeners.delete(listener) && this.#listeners.size === 0) {
        Reflect.deleteProperty(scene, name);
        Reflect.set(scene, name, this.#hostHook);
      }
    };
  }

  /** A host's new hook may call the wrapper that it replaced, so only the newest one runs ours. */
  #wrap(hostHook: Hook): void {
    const isHostFirst = this.#name === "onBeforeRender";
    const wrapper: Hook = (...args) => {
      if (isHostFirst) {
        hostHook.apply(this.#scene, args);
      }
      if (wrapper === this.#wrapper) {
        this.#listeners.forEach((listener) => listener(...args));
      }
      if (!isHostFirst) {
        hostHook.apply(this.#scene, args);
      }
    };
    this.#hostHook = hostHook;
    this.#wrapper = wrapper;
  }
}

/** Two skies can stand in one scene, each for a renderer of its own. */
const sharedHooks = new WeakMap<Scene, SharedHook[]>();

/** Adds `hooks` to a scene's own, for the renders of one renderer. Returns the way to undo it. */
export function watchScene(renderer: WebGLRenderer, scene: Scene, hooks: SceneHooks): () => void {
  const [before, after] = sharedHooks.get(scene) ?? [
    new SharedHook(scene, "onBeforeRender"),
    new SharedHook(scene, "onAfterRender"),
  ];
  sharedHooks.set(scene, [before, after]);
  const drawOrder = new DrawOrder(renderer, hooks);
  const stopBefore = before.listen((drawnBy, _scene, camera) => {
    if (drawnBy === renderer) {
      hooks.beforeRender(camera);
      drawOrder.arrangeNextList(camera);
    }
  });
  const stopAfter = after.listen((drawnBy) => {
    if (drawnBy === renderer) {
      hooks.afterRender();
    }
  });
  const restored = (): void => hooks.contextRestored();
  renderer.domElement.addEventListener("webglcontextrestored", restored);
  return () => {
    stopBefore();
    stopAfter();
    drawOrder.dispose();
    renderer.domElement.removeEventListener("webglcontextrestored", restored);
  };
}
