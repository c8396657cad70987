import { noise, type SceneContext, type Stage } from "sky-director";
import { MathUtils, Mesh, Sphere, Vector3 } from "three";
import { secondsAtTopSpeed } from "./acceleration.js";
import { HADROSAUR, SAUROPOD } from "./animals.js";
import { Body } from "./gait.js";
import type { Shared } from "./shared.js";
import { createWeathered } from "./weathered.js";

/** Where each starts, its size, how long after the flash it bolts, and its top topMPerS. */
const HERD = [
  { animal: SAUROPOD, x: 62, z: 36, size: 1, delayS: 2.5, topMPerS: 3.6 },
  { animal: SAUROPOD, x: 82, z: 33, size: 0.52, delayS: 2, topMPerS: 4.2 },
  { animal: HADROSAUR, x: 38, z: 31, size: 1, delayS: 3.4, topMPerS: 4.9 },
  { animal: HADROSAUR, x: 47, z: 27.5, size: 0.5, delayS: 3.6, topMPerS: 5.2 },
  { animal: HADROSAUR, x: 57, z: 49, size: 0.95, delayS: 2.4, topMPerS: 5.4 },
  { animal: HADROSAUR, x: 101, z: 40, size: 1.05, delayS: 1.2, topMPerS: 5.8 },
  { animal: HADROSAUR, x: 112, z: 35, size: 0.9, delayS: 1.5, topMPerS: 5.9 },
];

const AMBLE_M_PER_S = 0.3;
const ACCELERATION_S = 1.5;
/** They run west along the water to about this x, and then turn north for the trees. */
const TURN_X_M = 14;
const TURN_RADIUS_M = 26;
/** North of this they are hidden by the forest. */
const LAST_SEEN_Z_M = -100;
/** This one keeps its head down more than the rest. */
const HUNGRIEST = 2;

/** Puts member `i` where it is after `travelledM`: on a straight, an arc, and another straight. */
function placeOnPath(mesh: Mesh, i: number, travelledM: number): void {
  const { x, z } = HERD[i];
  const straightM = x - TURN_X_M - 5 * (i % 3);
  const fullTurnRad = 1.45 + 0.04 * i;
  const turn = MathUtils.clamp((travelledM - straightM) / TURN_RADIUS_M, 0, fullTurnRad);
  const beyondM = Math.max(0, travelledM - straightM - turn * TURN_RADIUS_M);
  const arcX = x - Math.min(travelledM, straightM) - TURN_RADIUS_M * Math.sin(turn);
  const arcZ = z - TURN_RADIUS_M * (1 - Math.cos(turn));
  mesh.position.set(arcX - beyondM * Math.cos(turn), 0, arcZ - beyondM * Math.sin(turn));
  mesh.rotation.y = Math.PI - turn;
}

/** Heads go down and up at random, jerk up at the flash, and dip a little to run. */
function grazingAt(i: number, t: number, flashTime: number, fleeingS: number): number {
  const appetite = noise(i, t / 7 + 0.4 * i) + (i === HUNGRIEST ? 0.3 : 0);
  const calm = 1 - MathUtils.smoothstep(t, flashTime, flashTime + 1);
  const runningDip = 0.2 * Math.min(1, fleeingS);
  return MathUtils.smoothstep(appetite, -0.15, 0.3) * calm + runningDip;
}

/** The herd at the waterline. It grazes until the flash, and then flees. */
export function createHerd({ scene, Sky }: SceneContext, shared: Shared): Stage {
  const flashTime = Sky.timeline.time("FLASH");
  const hide = createWeathered(shared, {
    color: "#6a6148",
    roughness: 0.7,
    pattern: "position",
    repeatsAcross: 0.16,
    repeatsUp: 0.05,
    bumpM: 0.012,
  });
  const members = HERD.map((member) => {
    const body = new Body(member.animal, Sky.quality === "draft");
    const [tailTipX] = member.animal.spine[0];
    body.geometry.boundingSphere = new Sphere(new Vector3(), -1.15 * tailTipX);
    const mesh = new Mesh(body.geometry, hide);
    Object.assign(mesh, { name: "animal", castShadow: true, receiveShadow: true });
    mesh.scale.setScalar(member.size);
    scene.add(mesh);
    return { ...member, body, mesh };
  });
  const stance = { walkedM: 0, grazing: 0, idleS: 0 };

  return {
    name: "herd",
    tick(t) {
      for (let i = 0; i < members.length; i++) {
        const { size, delayS, topMPerS, body, mesh } = members[i];
        const fleeingS = Math.max(0, t - flashTime - delayS);
        const fledM = topMPerS * secondsAtTopSpeed(fleeingS, ACCELERATION_S);
        const travelledM = AMBLE_M_PER_S * t + fledM;
        placeOnPath(mesh, i, travelledM);
        mesh.visible = mesh.position.z > LAST_SEEN_Z_M;
        if (mesh.visible) {
          // The terms in `i` keep the animals out of step.
          stance.walkedM = travelledM / size + 1.3 * i;
          stance.idleS = t + 2 * i;
          stance.grazing = grazingAt(i, t, flashTime, fleeingS);
          body.pose(stance);
        }
      }
    },
  };
}
