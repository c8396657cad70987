import { findBackend } from "../backend/webgl/webgl-backend.js";
import type { SkyboxFactory } from "../rig/parts.js";
import { assembleSky, type Sky } from "../rig/sky.js";
import type { Timeline } from "../timeline/timeline.js";

/** The code for skyboxes is fetched only for a timeline that has some. */
const createSkyboxes: SkyboxFactory = async (context, anchor) => {
  if (context.evaluator.timeline.skyboxes.length === 0) {
    return [];
  }
  const { createTimelineSkyboxes } = await import("../skybox/timeline-skyboxes.js");
  return [await createTimelineSkyboxes(context, anchor)];
};

/** The pure functions of a timeline, and the rig that puts them on a scene. */
export function createSky(timeline: Timeline): Sky {
  return assembleSky(timeline, { findBackend, createSkyboxes });
}
