import { noise, type SceneContext, type Stage } from "sky-director";
import { InstancedMesh, MeshLambertMaterial, Object3D, Vector3 } from "three";
import { chanceOf } from "./chance.js";
import { Loft, type Knot } from "./loft.js";
import shader from "./shaders/flock.glsl";
import { dress, type Story } from "./story.js";

const COUNT = 22;

/** A pterosaur 6 m across that faces +X: its body and beak, its crest, and two wings. */
function pterosaur(): Loft {
  const loft = new Loft([18, 6, 15, 15], 4);
  const [across, forwards] = [new Vector3(0, 0, 1), new Vector3(1, 0, 0)];
  loft.shape(
    0,
    [
      [-0.95, -0.04, 0, 0.015, 0.06],
      [-0.3, 0, 0, 0.1, 0.12],
      [0.15, 0, 0, 0.15, 0.15],
      [0.55, 0.08, 0, 0.06, 0.06],
      [0.85, 0.14, 0, 0.1, 0.06],
      [1.65, -0.02, 0, 0.005, 0.005],
    ],
    across,
  );
  loft.shape(
    1,
    [
      [0.9, 0.17, 0, 0.07, 0.02],
      [0.4, 0.45, 0, 0.01, 0.01],
    ],
    across,
  );
  for (const side of [-1, 1]) {
    const wing: Knot[] = [
      [-0.15, 0.03, 0, 0.05, 0.45],
      [0, 0.05, 0.6 * side, 0.04, 0.33],
      [0.2, 0.05, 1.3 * side, 0.03, 0.29],
      [0.05, 0.03, 2.2 * side, 0.02, 0.17],
      [-0.35, 0, 3 * side, 0.01, 0.01],
    ];
    loft.shape(2.5 + side / 2, wing, forwards);
  }
  return loft;
}

/** A flock that drifts over the sea, and streams inland after the flash. */
export function createFlock({ scene, Sky }: SceneContext, story: Story): Stage {
  const flash = Sky.timeline.time("FLASH");
  const material = dress(new MeshLambertMaterial({ color: "#38322b" }), shader, story.uniforms, {
    begin_vertex: "flap(transformed);",
  });
  const flock = Object.assign(new InstancedMesh(pterosaur(), material, COUNT), {
    name: "flock",
    frustumCulled: false,
  });
  const birds = Array.from({ length: COUNT }, (_, i) => {
    const chance = chanceOf(50, i);
    return {
      x: chance(70, 175),
      y: chance(11, 30),
      z: chance(95, 200),
      size: chance(0.6, 1),
      speed: chance(8.5, 11),
    };
  });
  const pose = new Object3D();
  const ahead = new Vector3();
  pose.rotation.order = "YZX";
  scene.add(flock);

  function placeAt(i: number, t: number, out: Vector3): Vector3 {
    const { x, y, z, speed } = birds[i];
    const since = Math.max(0, t - flash - 2);
    const fled = since - 5 * (1 - Math.exp(-since / 5));
    return out.set(
      x - 4.1 * t + 2.2 * fled,
      y + 2.5 * noise(i, t / 5) + 0.5 * fled,
      z - speed * fled + 5 * noise(i + COUNT, t / 9),
    );
  }

  return {
    name: "flock",
    tick(t) {
      for (let i = 0; i < COUNT; i++) {
        placeAt(i, t + 0.5, ahead).sub(placeAt(i, t, pose.position));
        pose.rotation.set(0.7 * noise(i, t / 3 + 9), Math.atan2(-ahead.z, ahead.x), 0.1);
        pose.scale.setScalar(birds[i].size);
        pose.updateMatrix();
        flock.setMatrixAt(i, pose.matrix);
      }
      flock.instanceMatrix.needsUpdate = true;
    },
  };
}
