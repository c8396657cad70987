import { Group, type Mesh, type Object3D } from "three";
import { RAD_PER_DEG } from "../../model/math.js";
import type { Emitter } from "../../timeline/emitters.js";
import { CH } from "../../timeline/layout.js";
import { BEHIND_GLASS_ORDER } from "../drawables.js";
import type { Part, RigContext } from "../part.js";
import { createBillowMap } from "./billow-map.js";
import { Firelight } from "./firelight.js";
import { Glass } from "./glass.js";
import { ParticleSystem, type Wind } from "./particle-system.js";
import { createSceneDepthUniforms, SoftParticlePass } from "./soft-particle-pass.js";

export interface EmittersPart extends Part {
  /** For the lens. Only a film with puffs or flames has one. */
  readonly softParticlePass: SoftParticlePass | undefined;
}

/**
 * Far things go before the host's transparent objects. Then come the puffs and flames, and then the
 * sparks and flakes in front of them.
 */
const LAYER_ORDER = { far: -1000, soft: 1000, small: 2000 };

function layerOf({ isSoft, order }: Emitter): keyof typeof LAYER_ORDER {
  if (isSoft) {
    return "soft";
  }
  return order < 0 ? "far" : "small";
}

const renderOrderOf = (emitter: Emitter): number => LAYER_ORDER[layerOf(emitter)] + emitter.order;

/** `seeThrough` is kept up to date with the host's meshes that may be glass. */
export function createEmitters(context: RigContext, seeThrough: readonly Mesh[]): EmittersPart {
  const { evaluator, root, shown } = context;
  const { emitters } = evaluator.timeline;
  const hasSoft = emitters.some(({ isSoft }) => isSoft);
  const billowMap = hasSoft ? createBillowMap() : undefined;
  const firelight = new Firelight(root, evaluator.timeline);
  const sceneDepth = createSceneDepthUniforms();
  const glass = new Glass(context);
  const uniforms = {
    ...firelight.uniforms,
    ...glass.uniforms,
    ...sceneDepth,
    billowMap: { value: billowMap },
  };
  const systems = evaluator.population.births.map(
    (births) => new ParticleSystem(context, births, uniforms),
  );
  systems.sort((a, b) => renderOrderOf(a.emitter) - renderOrderOf(b.emitter));

  const soft = Object.assign(new Group(), { name: "Sky soft particles" });
  const small = Object.assign(new Group(), { name: "Sky small particles" });
  const parents: Record<keyof typeof LAYER_ORDER, Object3D> = { far: root, soft, small };
  root.add(soft, small);
  for (const [i, { mesh, behindGlass, emitter }] of systems.entries()) {
    // No two are equal, or three would sort them by distance and they could change places.
    mesh.renderOrder = renderOrderOf(emitter) + i / systems.length;
    behindGlass.renderOrder = BEHIND_GLASS_ORDER.particles + i;
    parents[layerOf(emitter)].add(mesh);
  }
  const softParticlePass = hasSoft
    ? new SoftParticlePass(context, systems, { soft, small }, sceneDepth, glass.uniforms)
    : undefined;
  const wind: Wind = { travelX: 0, travelZ: 0, velocityX: 0, velocityZ: 0 };

  return {
    softParticlePass,
    tick(moment) {
      const { t, values } = moment.state;
      const fromRad = values[CH.air.wind.azimuth] * RAD_PER_DEG;
      wind.travelX = evaluator.travel.windX.at(t);
      wind.travelZ = evaluator.travel.windZ.at(t);
      wind.velocityX = -values[CH.air.wind.speed] * Math.sin(fromRad);
      wind.velocityZ = values[CH.air.wind.speed] * Math.cos(fromRad);
      firelight.tick(moment, shown.particles);
      for (let i = 0; i < systems.length; i++) {
        systems[i].tick(moment, wind, shown.particles);
      }
    },
    beforeDraw(camera, nesting) {
      if (nesting === 0) {
        softParticlePass?.keepCloudMap();
        glass.find(seeThrough);
        for (const system of systems) {
          system.setHasGlass(glass.isPresent);
        }
      }
      if (glass.isPresent && !("isArrayCamera" in camera)) {
        glass.draw(camera, nesting);
      }
    },
    afterDraw: (nesting) => glass.show(Math.max(0, nesting - 1)),
    dispose() {
      for (const resource of [...systems, firelight, glass, softParticlePass, billowMap]) {
        resource?.dispose();
      }
      root.remove(soft, small);
    },
  };
}
