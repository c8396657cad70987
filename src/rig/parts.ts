import { createAir } from "./air.js";
import { createCell } from "./cell/cell.js";
import { createClouds } from "./clouds/clouds.js";
import { createNoise } from "./clouds/noise.js";
import { createDome } from "./dome.js";
import { createLightning } from "./emitters/lightning.js";
import { createEnvironment } from "./environment/environment.js";
import { createLights } from "./lights/lights.js";
import { Heavens } from "./night/heavens.js";
import { createStars } from "./night/stars.js";
import type { Part, Stagecraft } from "./part.js";
import type { Patcher } from "./patch/patcher.js";
import { createViewMap } from "./view-map.js";

/** Every part of the rig, in the order in which they run. */
export async function createParts(craft: Stagecraft, patcher: Patcher): Promise<Part[]> {
  const cell = await createCell(craft);
  // A page whose timeline has no emitters does not fetch their code.
  const emitters =
    craft.evaluator.timeline.emitters.length > 0 ? await import("./emitters/index.js") : undefined;
  const noise = createNoise(craft.evaluator.timeline);
  const heavens = new Heavens(craft);
  const sky = [
    createViewMap(craft),
    noise,
    createClouds(craft, noise),
    heavens,
    createDome(craft, noise, heavens),
    createStars(craft, heavens),
    ...cell,
  ];
  return [
    createLights(craft),
    createAir(craft, patcher),
    createLightning(craft),
    ...sky,
    createEnvironment(craft, sky),
    ...(emitters ? [emitters.createEmitters(craft)] : []),
  ];
}
