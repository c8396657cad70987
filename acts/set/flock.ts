import { noise, type SceneContext, type Stage } from "sky-director";
import { InstancedMesh, MeshLambertMaterial, Object3D, Vector3 } from "three";
import { secondsAtTopSpeed } from "./acceleration.js";
import { extendMaterial } from "./extend-material.js";
import { Loft, type Knot } from "./loft.js";
import { createRandom } from "./random.js";
import shader from "./shaders/flock.glsl";
import type { Shared } from "./shared.js";

const COUNT = 22;
const SEED = 50;
const DRIFT_WEST_M_PER_S = 4.1;
/** After the flash they wait, and then speed up northwards, slow their drift and climb. */
const DELAY_S = 2;
const ACCELERATION_S = 5;
const FLEE_EAST_M_PER_S = 2.2;
const CLIMB_M_PER_S = 0.5;
/** Each faces where it will be after this long. */
const HEADING_S = 0.5;
const PITCH_RAD = 0.1;

// A pterosaur 6 m across that faces +X. Its body ends in its beak.
const BODY: Knot[] = [
  [-0.95, -0.04, 0, 0.015, 0.06],
  [-0.3, 0, 0, 0.1, 0.12],
  [0.15, 0, 0, 0.15, 0.15],
  [0.55, 0.08, 0, 0.06, 0.06],
  [0.85, 0.14, 0, 0.1, 0.06],
  [1.65, -0.02, 0, 0.005, 0.005],
];
const CREST: Knot[] = [
  [0.9, 0.17, 0, 0.07, 0.02],
  [0.4, 0.45, 0, 0.01, 0.01],
];
const wingOf = (side: 1 | -1): Knot[] => [
  [-0.15, 0.03, 0, 0.05, 0.45],
  [0, 0.05, 0.6 * side, 0.04, 0.33],
  [0.2, 0.05, 1.3 * side, 0.03, 0.29],
  [0.05, 0.03, 2.2 * side, 0.02, 0.17],
  [-0.35, 0, 3 * side, 0.01, 0.01],
];

function createPterosaur(): Loft {
  const across = new Vector3(0, 0, 1);
  const forwards = new Vector3(1, 0, 0);
  const loft = new Loft([18, 6, 15, 15], 4);
  loft.shape(0, BODY, across);
  loft.shape(1, CREST, across);
  loft.shape(2, wingOf(-1), forwards);
  loft.shape(3, wingOf(1), forwards);
  return loft;
}

/** A flock that drifts over the sea, and streams inland after the flash. */
export function createFlock({ scene, Sky }: SceneContext, shared: Shared): Stage {
  const flashTime = Sky.timeline.time("FLASH");
  const skin = new MeshLambertMaterial({ color: "#38322b" });
  extendMaterial(skin, shader, shared.uniforms, { begin_vertex: "flapWings(transformed);" });
  const flock = new InstancedMesh(createPterosaur(), skin, COUNT);
  Object.assign(flock, { name: "flock", frustumCulled: false });
  const members = Array.from({ length: COUNT }, (_, i) => {
    const random = createRandom(SEED, i);
    return {
      x: random(70, 175),
      y: random(11, 30),
      z: random(95, 200),
      size: random(0.6, 1),
      topMPerS: random(8.5, 11),
    };
  });
  const pose = new Object3D();
  const heading = new Vector3();
  pose.rotation.order = "YZX";
  scene.add(flock);

  function positionAt(i: number, t: number, out: Vector3): Vector3 {
    const { x, y, z, topMPerS } = members[i];
    const fledS = secondsAtTopSpeed(Math.max(0, t - flashTime - DELAY_S), ACCELERATION_S);
    const wanderY = 2.5 * noise(i, t / 5);
    const wanderZ = 5 * noise(i + COUNT, t / 9);
    return out.set(
      x - DRIFT_WEST_M_PER_S * t + FLEE_EAST_M_PER_S * fledS,
      y + wanderY + CLIMB_M_PER_S * fledS,
      z - topMPerS * fledS + wanderZ,
    );
  }

  return {
    name: "flock",
    tick(t) {
      for (let i = 0; i < COUNT; i++) {
        positionAt(i, t, pose.position);
        positionAt(i, t + HEADING_S, heading).sub(pose.position);
        const roll = 0.7 * noise(i, t / 3 + 9);
        const yaw = Math.atan2(-heading.z, heading.x);
        pose.rotation.set(roll, yaw, PITCH_RAD);
        pose.scale.setScalar(members[i].size);
        pose.updateMatrix();
        flock.setMatrixAt(i, pose.matrix);
      }
      flock.instanceMatrix.needsUpdate = true;
    },
  };
}
