import { noise, type SceneContext } from "sky-director";
import {
  IcosahedronGeometry,
  InstancedMesh,
  Mesh,
  Object3D,
  Vector3,
  type BufferGeometry,
} from "three";
import { mergeGeometries, mergeVertices } from "three/addons/utils/BufferGeometryUtils.js";
import { chanceOf } from "./chance.js";
import type { Story } from "./story.js";
import { weathered } from "./weathered.js";

/** x, z and radius. */
const BOULDERS = [
  [-3.4, -14.2, 0.7],
  [-2.5, -13.4, 0.3],
  [-10.4, -13, 0.45],
  [2.3, 0.6, 0.55],
  [9.8, 1.2, 0.8],
  [10.9, 2.3, 0.35],
  [-21, 27, 1.2],
  [-19.2, 28.2, 0.55],
  [-2.9, 27.2, 0.5],
  [-3.7, 27.9, 0.25],
  [-26, -30, 1.3],
  [-24, -28.6, 0.5],
  [24, -40, 1.6],
  [26.5, -38.5, 0.8],
  [3, -22, 0.4],
  [19.5, 7.5, 0.6],
  [-26, 2, 1.5],
  [-4, 13, 0.4],
  [17, -17, 0.65],
  [-30, -44, 1.8],
] as const;

/** x, z, radius and height. */
const STACKS = [
  [-128, 262, 17, 46],
  [-103, 250, 7, 19],
  [-158, 270, 24, 31],
  [-88, 246, 5, 5],
  [128, 420, 16, 27],
  [108, 410, 8, 9],
] as const;

/** A ball of radius 1, cut by planes and roughened. `strata` cuts ledges into it. */
function rockOf(seed: number, detail: number, strata = 0): BufferGeometry {
  const geometry = mergeVertices(
    new IcosahedronGeometry(1, detail).deleteAttribute("normal").deleteAttribute("uv"),
  );
  const chance = chanceOf(30, seed);
  const cuts = Array.from({ length: 26 }, () => ({
    normal: new Vector3(
      chance(-1, 1),
      chance(-1, 1) * (strata ? 0.45 : 1),
      chance(-1, 1),
    ).normalize(),
    at: chance(0.62, 0.92),
  }));
  const { position } = geometry.attributes;
  const point = new Vector3();
  for (let i = 0; i < position.count; i++) {
    point.fromBufferAttribute(position, i);
    for (const { normal, at } of cuts) {
      point.addScaledVector(normal, -0.88 * Math.max(0, point.dot(normal) - at));
    }
    const bumps = cuts.reduce(
      (sum, { normal }, n) =>
        sum + noise(seed + n, point.dot(normal) * (1.5 + 0.4 * n)) / (14 + 3 * n),
      1,
    );
    const ledge =
      1 +
      strata *
        (noise(seed, 7 * point.y + point.x) + 0.6 * noise(seed + 1, 19 * point.y + 2 * point.x));
    position.setXYZ(i, point.x * bumps * ledge, point.y * bumps, point.z * bumps * ledge);
  }
  geometry.computeVertexNormals();
  return geometry;
}

/** Boulders and pebbles on the flat, and stacks out at sea. */
export function addRocks({ scene, Sky }: SceneContext, story: Story): void {
  const isDraft = Sky.quality === "draft";
  const stone = weathered(story, { color: "#423d38", roughness: 0.8 }, "vPlace", 0.22, 0.4, 0.014);
  const shapes = [0, 1, 2, 3].map((seed) => rockOf(seed, isDraft ? 2 : 8));
  const boulders = BOULDERS.map(([x, z, radius], i) =>
    shapes[i % shapes.length]
      .clone()
      .scale(1.35 * radius, 0.85 * radius, radius)
      .rotateY(1.9 * i)
      .translate(x, 0.2 * radius, z),
  );
  scene.add(
    Object.assign(new Mesh(mergeGeometries(boulders), stone), {
      name: "boulders",
      castShadow: true,
      receiveShadow: true,
    }),
  );

  const pebbles = Object.assign(
    new InstancedMesh(rockOf(4, isDraft ? 0 : 1), stone, isDraft ? 40 : 300),
    { name: "pebbles", castShadow: true, receiveShadow: true },
  );
  const pose = new Object3D();
  for (let i = 0; i < pebbles.count; i++) {
    const chance = chanceOf(31, i);
    const [x, z, radius] = BOULDERS[i % BOULDERS.length];
    const [bearing, apart, size] = [
      chance(0, 7),
      radius + 6 * chance() ** 2,
      0.025 + 0.14 * chance() ** 4,
    ];
    pose.position.set(
      x + 1.5 * apart * Math.sin(bearing),
      0.2 * size,
      z + apart * Math.cos(bearing),
    );
    pose.rotation.y = bearing * 9;
    pose.scale.set(1.4 * size, 0.8 * size, size);
    pose.updateMatrix();
    pebbles.setMatrixAt(i, pose.matrix);
  }
  scene.add(pebbles);

  const cliff = weathered(story, { color: "#4a453f", roughness: 0.9 }, "vPlace", 0.012, 0.04, 0.35);
  const stacks = STACKS.map(([x, z, radius, height], i) =>
    rockOf(10 + i, isDraft ? 4 : 14, 0.13)
      .scale(radius, height, radius)
      .translate(x, 0, z),
  );
  scene.add(Object.assign(new Mesh(mergeGeometries(stacks), cliff), { name: "stacks" }));
}
