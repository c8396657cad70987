import { Group } from "three";
import { RAD_PER_DEG } from "../../model/math.js";
import type { Emitter } from "../../timeline/emitters.js";
import { CH } from "../../timeline/layout.js";
import type { Part, Stagecraft } from "../part.js";
import { createBillowMap } from "./billow-map.js";
import { Firelight } from "./firelight.js";
import { createDepthUniforms, Overlay } from "./overlay.js";
import { Swarm } from "./swarm.js";

export interface EmittersPart extends Part {
  /** For the lens. Only a film with puffs or flames has one. */
  readonly overlay: Overlay | undefined;
}

/**
 * Far things go before the host's transparent objects. Then come the volumes, and then the sparks
 * and flakes in front of them.
 */
const layerOf = ({ isSoft, order }: Emitter): number =>
  order + (isSoft ? 1000 : order < 0 ? -1000 : 2000);

export function createEmitters(craft: Stagecraft): EmittersPart {
  const { evaluator, root, shown } = craft;
  const { emitters } = evaluator.timeline;
  const billowMap = emitters.some(({ isSoft }) => isSoft) ? createBillowMap() : undefined;
  const firelight = new Firelight(root, emitters);
  const depth = createDepthUniforms();
  const shared = { ...firelight.uniforms, ...depth, billowMap: { value: billowMap } };
  const swarms = evaluator.population.births
    .map((births) => new Swarm(evaluator, births, shared))
    .sort((a, b) => layerOf(a.emitter) - layerOf(b.emitter));
  const layers = { volumes: new Group(), specks: new Group() };
  for (const [name, layer] of Object.entries(layers)) {
    root.add(Object.assign(layer, { name: `Sky ${name}` }));
  }
  swarms.forEach(({ mesh, emitter }, i) => {
    // No two are equal, or three would sort them by distance and they could change places.
    mesh.renderOrder = layerOf(emitter) + i / swarms.length;
    (emitter.isSoft ? layers.volumes : emitter.order < 0 ? root : layers.specks).add(mesh);
  });
  const overlay = billowMap && new Overlay(craft, swarms, layers, depth);
  const wind = new Float64Array(4);
  return {
    overlay,
    tick(moment) {
      if (swarms.length === 0) {
        return;
      }
      const { t, values } = moment.state;
      const from = values[CH.air.wind.azimuth] * RAD_PER_DEG;
      wind[0] = evaluator.travel.windX.at(t);
      wind[1] = evaluator.travel.windZ.at(t);
      wind[2] = -values[CH.air.wind.speed] * Math.sin(from);
      wind[3] = values[CH.air.wind.speed] * Math.cos(from);
      firelight.tick(moment, shown.particles);
      for (let i = 0; i < swarms.length; i++) {
        swarms[i].tick(moment, wind, shown.particles);
      }
    },
    dispose() {
      for (const made of [...swarms, firelight, overlay, billowMap]) {
        made?.dispose();
      }
      root.remove(layers.volumes, layers.specks);
    },
  };
}
