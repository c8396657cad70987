import { LinearMipmapNearestFilter, RepeatWrapping, type Euler, type Texture } from "three";
import { VIEW_MODES } from "../../../shaders/lib/frame-layout.js";
import type { Part, RigContext } from "../part.js";
import { drawPanorama } from "./panorama.js";

/** `scene.environment`, drawn again for every tick from the parts that make the backdrop. */
export function createEnvironment(
  { backend, scene, root, frame, quality, shown }: RigContext,
  backdrop: readonly Part[],
): Part {
  const size = quality.environmentSize;
  // As fine as the cube, which has four faces round it.
  const panorama = backend.createTarget(4 * size, 2 * size, {
    wrapS: RepeatWrapping,
    minFilter: LinearMipmapNearestFilter,
    generateMipmaps: true,
  });
  const map = backend.createEnvironmentMap(size, panorama.texture);
  let host: { environment: Texture | null; rotation: Euler } | undefined;

  /** An environment that the host sets after `attach` is left alone. */
  const isOursToSet = (): boolean =>
    scene.environment === map.texture || scene.environment === null;

  return {
    mount() {
      host = { environment: scene.environment, rotation: scene.environmentRotation.clone() };
      scene.environment = map.texture;
      scene.environmentRotation.copy(root.rotation);
    },
    tick() {
      if (isOursToSet()) {
        scene.environment = shown.environment ? map.texture : null;
      }
    },
    bake() {
      if (!shown.environment) {
        return;
      }
      drawPanorama(frame, backdrop, panorama, VIEW_MODES.environment);
      map.update();
    },
    beforeDraw() {
      frame.lights.ownsEnvironment = scene.environment === map.texture ? 1 : 0;
    },
    dispose() {
      if (host && isOursToSet()) {
        scene.environment = host.environment;
        scene.environmentRotation.copy(host.rotation);
      }
      map.dispose();
      panorama.dispose();
    },
  };
}
