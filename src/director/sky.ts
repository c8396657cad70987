import { assembleSky, type Sky } from "../rig/sky.js";
import type { Timeline } from "../timeline/timeline.js";

/**
 * The pure functions of a timeline, and the rig that puts them on a scene. The code for skyboxes is
 * fetched only for a timeline that has some.
 */
export const createSky = (timeline: Timeline): Sky =>
  assembleSky(timeline, async (craft, anchor) =>
    craft.evaluator.timeline.skyboxes.length > 0
      ? (await import("../skybox/film.js")).createSkyboxes(craft, anchor)
      : [],
  );
