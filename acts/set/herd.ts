import { noise, type SceneContext, type Stage } from "sky-director";
import { MathUtils, Mesh, Sphere, Vector3 } from "three";
import { HADROSAUR, SAUROPOD } from "./animals.js";
import { Body } from "./gait.js";
import type { Story } from "./story.js";
import { weathered } from "./weathered.js";

/**
 * Where each starts, its size, the seconds that it takes to bolt, and its top speed in metres a
 * second.
 */
const HERD = [
  { animal: SAUROPOD, x: 62, z: 36, size: 1, delay: 2.5, speed: 3.6 },
  { animal: SAUROPOD, x: 82, z: 33, size: 0.52, delay: 2, speed: 4.2 },
  { animal: HADROSAUR, x: 38, z: 31, size: 1, delay: 3.4, speed: 4.9 },
  { animal: HADROSAUR, x: 47, z: 27.5, size: 0.5, delay: 3.6, speed: 5.2 },
  { animal: HADROSAUR, x: 57, z: 49, size: 0.95, delay: 2.4, speed: 5.4 },
  { animal: HADROSAUR, x: 101, z: 40, size: 1.05, delay: 1.2, speed: 5.8 },
  { animal: HADROSAUR, x: 112, z: 35, size: 0.9, delay: 1.5, speed: 5.9 },
];

const AMBLE_M_PER_S = 0.3;
/** They run west along the water for this far, and then wheel north for the trees. */
const WHEEL = { atX: 14, radius: 26 };

/** The herd at the waterline. It grazes until the flash, and then flees. */
export function createHerd({ scene, Sky }: SceneContext, story: Story): Stage {
  const flash = Sky.timeline.time("FLASH");
  const hide = weathered(
    story,
    { color: "#6a6148", roughness: 0.7 },
    "position",
    0.16,
    0.05,
    0.012,
  );
  const members = HERD.map((member) => {
    const body = new Body(member.animal, Sky.quality === "draft");
    const mesh = Object.assign(new Mesh(body.geometry, hide), {
      name: "animal",
      castShadow: true,
      receiveShadow: true,
    });
    body.geometry.boundingSphere = new Sphere(new Vector3(), -1.15 * member.animal.spine[0][0]);
    mesh.scale.setScalar(member.size);
    scene.add(mesh);
    return { ...member, body, mesh };
  });
  const stance = { walked: 0, grazing: 0, idle: 0 };

  return {
    name: "herd",
    tick(t) {
      for (let i = 0; i < members.length; i++) {
        const { x, z, size, delay, speed, body, mesh } = members[i];
        const since = Math.max(0, t - flash - delay);
        // The integral of a speed that closes on its top.
        const metres = AMBLE_M_PER_S * t + speed * (since - 1.5 * (1 - Math.exp(-since / 1.5)));
        const straight = x - WHEEL.atX - 5 * (i % 3);
        const turn = MathUtils.clamp((metres - straight) / WHEEL.radius, 0, 1.45 + 0.04 * i);
        const beyond = Math.max(0, metres - straight - turn * WHEEL.radius);
        mesh.position.set(
          x - Math.min(metres, straight) - WHEEL.radius * Math.sin(turn) - beyond * Math.cos(turn),
          0,
          z - WHEEL.radius * (1 - Math.cos(turn)) - beyond * Math.sin(turn),
        );
        mesh.rotation.y = Math.PI - turn;
        mesh.visible = mesh.position.z > -100;
        if (!mesh.visible) {
          continue;
        }
        stance.walked = metres / size + 1.3 * i;
        stance.grazing =
          MathUtils.smoothstep(noise(i, t / 7 + 0.4 * i) + (i === 2 ? 0.3 : 0), -0.15, 0.3) *
            (1 - MathUtils.smoothstep(t, flash, flash + 1)) +
          0.2 * Math.min(1, since);
        stance.idle = t + 2 * i;
        body.pose(stance);
      }
    },
  };
}
