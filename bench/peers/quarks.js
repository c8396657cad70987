import { AdditiveBlending, DataTexture, LinearFilter, MeshBasicMaterial } from "three";
import {
  ApplyForce,
  BatchedRenderer,
  ConstantValue,
  ParticleSystem,
  RenderMode,
  SphereEmitter,
  Vector3,
} from "three.quarks";
import { FPS } from "../timelines.js";

/** three.quarks shortens any longer step to this. */
export const LONGEST_STEP_S = 0.1;
const SPRITE_SIDE = 16;

/** Speeds up to `value`, distributed as our `spread` distributes them. */
class SpreadSpeed extends ConstantValue {
  genValue() {
    return this.value * Math.sqrt(Math.random());
  }
}

/** White, with alpha falling from the middle to the rim. */
function createRoundSprite() {
  const radius = SPRITE_SIDE / 2;
  const texels = [];
  for (let y = 0; y < SPRITE_SIDE; y++) {
    for (let x = 0; x < SPRITE_SIDE; x++) {
      const distance = Math.hypot(x + 0.5 - radius, y + 0.5 - radius);
      texels.push(255, 255, 255, 255 * Math.max(0, 1 - distance / radius));
    }
  }
  const sprite = new DataTexture(Uint8Array.from(texels), SPRITE_SIDE, SPRITE_SIDE);
  sprite.magFilter = LinearFilter;
  sprite.minFilter = LinearFilter;
  sprite.needsUpdate = true;
  return sprite;
}

/** Adds a three.quarks system that throws the same sparks as our emitter with these fields. */
export function addQuarks({ scene, render }, { rate, life, position, size, spread, gravity }) {
  const system = new ParticleSystem({
    duration: 1000,
    worldSpace: true,
    startLife: new ConstantValue(life),
    startSpeed: new SpreadSpeed(spread),
    startSize: new ConstantValue(size),
    emissionOverTime: new ConstantValue(rate),
    shape: new SphereEmitter({ radius: 0.01 }),
    behaviors: [new ApplyForce(new Vector3(0, -1, 0), new ConstantValue(gravity))],
    material: new MeshBasicMaterial({
      map: createRoundSprite(),
      transparent: true,
      depthWrite: false,
      blending: AdditiveBlending,
    }),
    renderMode: RenderMode.BillBoard,
  });
  const batches = new BatchedRenderer();
  system.emitter.position.fromArray(position);
  scene.add(batches, system.emitter);
  scene.updateMatrixWorld();
  batches.addSystem(system);

  return {
    countAlive: () => system.particleNum,
    /** No particle is older than one life, so that is all that a seek need simulate. */
    replayOneLife(stepS) {
      system.restart();
      for (let step = 0; step < Math.round(life / stepS); step++) {
        system.update(stepS);
      }
    },
    drawNextFrame: () => {
      batches.update(1 / FPS);
      render();
    },
  };
}
