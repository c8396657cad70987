import type { MaterialPatcher } from "../backend/backend.js";
import { createAerialPerspective } from "./aerial-perspective.js";
import { createAir } from "./air.js";
import { CellAnchor } from "./cell/anchor.js";
import { createMoon } from "./cell/moon.js";
import { createCellPanorama } from "./cell/panorama.js";
import { createClouds } from "./clouds/clouds.js";
import { createNoise } from "./clouds/noise.js";
import { createDome } from "./dome.js";
import { createEnvironment } from "./environment/environment.js";
import { createHdriKey } from "./environment/hdri-key.js";
import { createHostMaterials } from "./host-materials.js";
import type { HostParts } from "./host-parts.js";
import { createLights } from "./lights/lights.js";
import { NightSky } from "./night/night-sky.js";
import { createStars } from "./night/stars.js";
import type { Part, RigContext } from "./part.js";
import { createSkyViewLut } from "./sky-view-lut.js";

/** Loads a timeline's skyboxes, which belong to a layer that the rig does not know. */
export type SkyboxFactory = (context: RigContext, anchor: CellAnchor) => Promise<Part[]>;

/** What a sky keeps from one rig to the next. */
export interface SharedByRigs {
  /** So that a new timeline recompiles none of the host's materials. */
  patcher: MaterialPatcher;
  hostParts: HostParts;
  createSkyboxes: SkyboxFactory;
}

// A page fetches the code for each of these three only if its timeline needs it.

async function loadCellObjects(context: RigContext, anchor: CellAnchor): Promise<Part[]> {
  if (context.evaluator.timeline.cell.length === 0) {
    return [];
  }
  const { createTimelineObjects } = await import("./cell/timeline-objects.js");
  return createTimelineObjects(context, anchor);
}

async function loadEmitters(context: RigContext, patcher: MaterialPatcher): Promise<Part[]> {
  if (context.evaluator.timeline.emitters.length === 0) {
    return [];
  }
  const { createEmitters } = await import("./emitters/emitters.js");
  return [createEmitters(context, patcher.seeThrough)];
}

async function loadLightning(context: RigContext): Promise<Part[]> {
  const { travel, timeline } = context.evaluator;
  const strikesInFilm = travel.lightning.at(timeline.duration);
  if (strikesInFilm === 0) {
    return [];
  }
  const { createLightning } = await import("./emitters/lightning.js");
  return [createLightning(context)];
}

/** Every part of the rig, in the order in which they run. */
export async function createParts(context: RigContext, shared: SharedByRigs): Promise<Part[]> {
  const anchor = new CellAnchor(context);
  // Nothing reaches the GPU before the rig is mounted, so a failure here leaves nothing to free.
  const [cellObjects, skyboxes] = await Promise.all([
    loadCellObjects(context, anchor),
    shared.createSkyboxes(context, anchor),
  ]);
  const [emitters, lightning] = await Promise.all([
    loadEmitters(context, shared.patcher),
    loadLightning(context),
  ]);
  const noise = createNoise(context.evaluator.timeline);
  const night = new NightSky(context);

  const backdrop = [
    createSkyViewLut(context),
    noise,
    createClouds(context, noise),
    night,
    createDome(context, noise, night),
    createStars(context, night),
    createMoon(context, anchor),
    ...cellObjects,
    anchor,
    ...skyboxes,
    shared.hostParts.asPart(context, anchor),
    createCellPanorama(context, anchor),
  ];
  return [
    createHostMaterials(context, shared.patcher),
    createLights(context, shared.patcher),
    createAir(context),
    createAerialPerspective(context),
    ...lightning,
    ...backdrop,
    createEnvironment(context, backdrop),
    createHdriKey(context),
    ...emitters,
  ];
}
