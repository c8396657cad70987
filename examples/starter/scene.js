// The set. It is ordinary three.js: the sky brings the lights, the air and the reflections.
import { CircleGeometry, Mesh, MeshStandardMaterial, SphereGeometry } from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import { hash01 } from "sky-director";

// The stones stand in a ring round the orb.
const RING_RADIUS_M = 6.5;
const RING_Z_M = -3;

/** @type {import("sky-director").SceneModule} */
export default function build({ scene }) {
  function add(name, geometry, surface) {
    const mesh = new Mesh(geometry, new MeshStandardMaterial(surface));
    mesh.name = name;
    mesh.castShadow = name !== "ground";
    mesh.receiveShadow = true;
    scene.add(mesh);
    return mesh;
  }

  add("ground", new CircleGeometry(20_000, 48).rotateX(-Math.PI / 2), {
    color: "#6b6557",
    roughness: 0.9,
  });

  // hash01(seed, index) stands in for Math.random(), which would build another set on every load.
  for (let i = 0; i < 8; i++) {
    const height = 3 + 2 * hash01(1, i);
    const angle = 0.76 + 0.68 * i;
    const stone = add("stone", new RoundedBoxGeometry(1.4, height, 0.7, 3, 0.15), {
      color: "#8c8a86",
      roughness: 0.8,
    });
    const x = RING_RADIUS_M * Math.sin(angle);
    const z = RING_RADIUS_M * Math.cos(angle) + RING_Z_M;
    stone.position.set(x, height / 2 - 0.2, z);
    stone.rotation.set(0, angle, 0.12 * (hash01(2, i) - 0.5));
  }

  const orb = add("orb", new SphereGeometry(1.1, 64, 32), { metalness: 1, roughness: 0.04 });

  // Set things from t, and never add up dt. Then any frame can be drawn alone, in any order.
  return {
    name: "orb",
    tick(t) {
      orb.position.set(0, 2.4 + 0.3 * Math.sin(t), RING_Z_M);
    },
  };
}
