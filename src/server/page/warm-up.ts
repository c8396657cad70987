import { Group, type Object3D } from "three";
import type { SceneContext } from "../../director/stage.js";
import { createMap } from "../../rig/painter.js";

/**
 * Hands all the sky's and the scene's shaders to the driver at once. Left to the first frame, each
 * would wait for the one before.
 */
export function warmUp({ renderer, scene, camera, Sky }: SceneContext): void {
  // A program depends on whether it draws to a target, as it will through the lens.
  const target = createMap(1, 1);
  // three would also compile what is hidden, which the sky has not patched yet.
  const visible = Object.assign(new Group(), {
    traverse: (visit: (object: Object3D) => void) => scene.traverseVisible(visit),
  });
  renderer.setRenderTarget(target);
  try {
    Sky.rig!.rehearse(() => renderer.compile(visible, camera, scene));
  } finally {
    renderer.setRenderTarget(null);
    target.dispose();
  }
}
