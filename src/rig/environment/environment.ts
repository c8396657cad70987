import { Euler, LinearMipmapNearestFilter, RepeatWrapping, type Texture } from "three";
import { slotOf } from "../frame.js";
import { createMap } from "../painter.js";
import type { Part, Stagecraft } from "../part.js";
import { FilteredCube } from "./cube.js";
import { paintPanorama } from "./panorama.js";

const CUBE_SIZE = { draft: 64, standard: 128, final: 256 } as const;
const OWNS_ENVIRONMENT = slotOf("skyOwnsEnvironment");

/** `scene.environment`, drawn again for every tick from the parts that paint the sky. */
export function createEnvironment(craft: Stagecraft, parts: readonly Part[]): Part {
  const { renderer, scene, root, frame, painter, shown } = craft;
  const size = CUBE_SIZE[craft.quality];
  const panorama = createMap(4 * size, 2 * size, {
    wrapS: RepeatWrapping,
    minFilter: LinearMipmapNearestFilter,
    generateMipmaps: true,
  });
  const cube = new FilteredCube(renderer, size, panorama.texture);
  let host: { environment: Texture | null; rotation: Euler } | undefined;

  return {
    mount() {
      host = {
        environment: scene.environment,
        rotation: new Euler().copy(scene.environmentRotation),
      };
      scene.environment = cube.texture;
      scene.environmentRotation.copy(root.rotation);
    },
    tick() {
      // An environment that the host sets after `attach` is left alone.
      if (scene.environment === cube.texture || scene.environment === null) {
        scene.environment = shown.environment ? cube.texture : null;
      }
    },
    bake() {
      if (!shown.environment) {
        return;
      }
      paintPanorama(craft, parts, panorama, false);
      cube.fill(painter);
    },
    beforeDraw() {
      frame.data[OWNS_ENVIRONMENT] = scene.environment === cube.texture ? 1 : 0;
    },
    dispose() {
      if (host && (scene.environment === cube.texture || scene.environment === null)) {
        scene.environment = host.environment;
        scene.environmentRotation.copy(host.rotation);
      }
      cube.dispose();
      panorama.dispose();
    },
  };
}
