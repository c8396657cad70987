import type { SceneContext, Stage } from "sky-director";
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
  return [story, ...[createShore, createForest, createHerd, createFlock].map((create) => create(context, story))];
}
