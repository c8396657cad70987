import type { MaterialPatcher } from "../backend/backend.js";
import { usesChannel } from "../timeline/usage.js";
import type { Part, RigContext } from "./part.js";

/** Keeps the material patch on all that the host's scene draws. */
export function createHostMaterials(
  { evaluator: { timeline }, scene, root }: RigContext,
  patcher: MaterialPatcher,
): Part {
  const hasClouds =
    usesChannel(timeline, "clouds.coverage") || usesChannel(timeline, "clouds.lightning");
  return {
    beforeDraw(_camera, nesting) {
      if (nesting === 0) {
        patcher.update(scene, root, hasClouds);
      }
    },
  };
}
