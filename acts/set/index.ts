import type { SceneContext, Stage } from "sky-director";
import type { Object3D } from "three";
import { addDriftwood } from "./driftwood.js";
import { createFlock } from "./flock.js";
import { createForest } from "./forest.js";
import { createHerd } from "./herd.js";
import { addRocks } from "./rocks.js";
import { createShared } from "./shared.js";
import { createShore } from "./shore.js";

/** The set of THE SECOND SUN: sea to the south, a tidal flat, and conifers to the north. */
export default function buildSet(context: SceneContext): Stage[] {
  const shared = createShared(context.Sky);
  addRocks(context, shared);
  addDriftwood(context, shared);
  return [
    shared,
    createForest(context, shared),
    createHerd(context, shared),
    createFlock(context, shared),
    createShore(context, shared),
    createWarmUp(context),
  ];
}

/** three settles its shadow shaders on the second frame. */
const WARM_UP_FRAMES = 2;

/** The first frames draw everything, in view or not, so that no shader is compiled later. */
function createWarmUp({ scene }: SceneContext): Stage {
  const culled: Object3D[] = [];
  scene.traverse((object) => {
    if (object.frustumCulled) {
      culled.push(object);
    }
  });
  let frames = 0;
  return {
    name: "warm-up",
    tick() {
      if (frames > WARM_UP_FRAMES) {
        return;
      }
      for (const object of culled) {
        object.frustumCulled = frames === WARM_UP_FRAMES;
      }
      frames++;
    },
  };
}
