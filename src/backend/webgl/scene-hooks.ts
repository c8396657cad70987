import type { Scene, WebGLRenderer } from "three";
import type { SceneHooks } from "../backend.js";

/**
 * Chains `hooks` onto a scene's own, for the renders of one renderer. Returns the way to undo it.
 */
export function watchScene(renderer: WebGLRenderer, scene: Scene, hooks: SceneHooks): () => void {
  // oxlint-disable-next-line typescript/unbound-method -- each is called on the scene
  const { onBeforeRender: hostBefore, onAfterRender: hostAfter } = scene;
  let isWatching = true;

  // three gives a scene's hooks the renderer, the scene and the camera, whatever their types say.
  const before: Scene["onBeforeRender"] = (...args) => {
    hostBefore.apply(scene, args);
    const [drawnBy, , camera] = args;
    if (isWatching && drawnBy === renderer) {
      hooks.beforeRender(camera);
    }
  };
  const after: Scene["onAfterRender"] = (...args) => {
    if (isWatching && args[0] === renderer) {
      hooks.afterRender();
    }
    hostAfter.apply(scene, args);
  };
  const restored = (): void => hooks.contextRestored();

  scene.onBeforeRender = before;
  scene.onAfterRender = after;
  renderer.domElement.addEventListener("webglcontextrestored", restored);
  return () => {
    // A hook that the host has since wrapped must stay in its chain, and do nothing.
    isWatching = false;
    if (scene.onBeforeRender === before) {
      scene.onBeforeRender = hostBefore;
    }
    if (scene.onAfterRender === after) {
      scene.onAfterRender = hostAfter;
    }
    renderer.domElement.removeEventListener("webglcontextrestored", restored);
  };
}
