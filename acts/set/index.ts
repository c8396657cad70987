import type { SceneContext, Stage } from "sky-director";
import type { Object3D } from "three";
import { addDriftwood } from "./driftwood.js";
import { createFlock } from "./flock.js";
import { createForest } from "./forest.js";
import { createHerd } from "./herd.js";
import { addRocks } from "./rocks.js";
import { createShore } from "./shore.js";
import { createStory } from "./story.js";

/** The set of THE SECOND SUN: sea to the south, a tidal flat, and conifers to the north. */
export default function buildSet(context: SceneContext): Stage[] {
  const story = createStory(context.Sky);
  addRocks(context, story);
  addDriftwood(context, story);
  return [
    story,
    ...[createForest, createHerd, createFlock, createShore].map((create) => create(context, story)),
    warmUp(context),
  ];
}

/**
 * The first two frames draw everything, in view or not, so that no shader is compiled in the middle
 * of the film. three settles its shadow shaders on the second.
 */
function warmUp({ scene }: SceneContext): Stage {
  const culled: Object3D[] = [];
  scene.traverse((object) => {
    if (object.frustumCulled) {
      culled.push(object);
    }
  });
  let ticks = 0;
  return {
    name: "warm-up",
    tick() {
      if (ticks++ < 3) {
        for (const object of culled) object.frustumCulled = ticks > 2;
      }
    },
  };
}
