import { noise, type SceneContext } from "sky-director";
import {
  IcosahedronGeometry,
  InstancedMesh,
  Mesh,
  Object3D,
  Vector3,
  type BufferGeometry,
  type Material,
} from "three";
import { mergeGeometries, mergeVertices } from "three/addons/utils/BufferGeometryUtils.js";
import { createRandom } from "./random.js";
import type { Shared } from "./shared.js";
import { createWeathered } from "./weathered.js";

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

const ROCK_SEED = 30;
const PEBBLE_SEED = 31;
/** Each rock's shape is chosen by a number. */
const BOULDER_SHAPES = [0, 1, 2, 3];
const PEBBLE_SHAPE = 4;
const FIRST_STACK_SHAPE = 10;

const CUTS = 26;
/** A cut takes off this share of what lies beyond it, so that its face is not quite flat. */
const CUT_SHARE = 0.88;
const STACK_STRATA = 0.13;

/** A ball of radius 1, cut by planes and roughened. `strata` is the depth of its ledges. */
function createRock(shape: number, detail: number, strata = 0): BufferGeometry {
  const ball = new IcosahedronGeometry(1, detail).deleteAttribute("normal").deleteAttribute("uv");
  const geometry = mergeVertices(ball);
  const random = createRandom(ROCK_SEED, shape);
  // Layered rock breaks into steeper faces.
  const normalYScale = strata > 0 ? 0.45 : 1;
  const cuts = Array.from({ length: CUTS }, () => ({
    normal: new Vector3(random(-1, 1), random(-1, 1) * normalYScale, random(-1, 1)).normalize(),
    distance: random(0.62, 0.92),
  }));
  const { position } = geometry.attributes;
  const point = new Vector3();
  for (let i = 0; i < position.count; i++) {
    point.fromBufferAttribute(position, i);
    for (const { normal, distance } of cuts) {
      const beyond = Math.max(0, point.dot(normal) - distance);
      point.addScaledVector(normal, -CUT_SHARE * beyond);
    }
    // One octave of noise runs along each cut's normal.
    let bumps = 1;
    cuts.forEach(({ normal }, octave) => {
      const frequency = 1.5 + 0.4 * octave;
      bumps += noise(shape + octave, point.dot(normal) * frequency) / (14 + 3 * octave);
    });
    const thickLayers = noise(shape, 7 * point.y + point.x);
    const thinLayers = 0.6 * noise(shape + 1, 19 * point.y + 2 * point.x);
    const ledge = 1 + strata * (thickLayers + thinLayers);
    position.setXYZ(i, point.x * bumps * ledge, point.y * bumps, point.z * bumps * ledge);
  }
  geometry.computeVertexNormals();
  return geometry;
}

function createBoulders(stone: Material, isDraft: boolean): Mesh {
  const shapes = BOULDER_SHAPES.map((shape) => createRock(shape, isDraft ? 2 : 8));
  const placed = BOULDERS.map(([x, z, radius], i) =>
    shapes[i % shapes.length]
      .clone()
      .scale(1.35 * radius, 0.85 * radius, radius)
      .rotateY(1.9 * i)
      .translate(x, 0.2 * radius, z),
  );
  const boulders = new Mesh(mergeGeometries(placed), stone);
  return Object.assign(boulders, { name: "boulders", castShadow: true, receiveShadow: true });
}

/** Pebbles lie round the boulders. Most are near one, and most are small. */
function createPebbles(stone: Material, isDraft: boolean): Mesh {
  const geometry = createRock(PEBBLE_SHAPE, isDraft ? 0 : 1);
  const pebbles = new InstancedMesh(geometry, stone, isDraft ? 40 : 300);
  const pose = new Object3D();
  for (let i = 0; i < pebbles.count; i++) {
    const random = createRandom(PEBBLE_SEED, i);
    const [boulderX, boulderZ, boulderRadius] = BOULDERS[i % BOULDERS.length];
    const bearing = random(0, 7);
    const distance = boulderRadius + 6 * random() ** 2;
    const radius = 0.025 + 0.14 * random() ** 4;
    const x = boulderX + 1.5 * distance * Math.sin(bearing);
    const z = boulderZ + distance * Math.cos(bearing);
    pose.position.set(x, 0.2 * radius, z);
    pose.rotation.y = bearing * 9;
    pose.scale.set(1.4 * radius, 0.8 * radius, radius);
    pose.updateMatrix();
    pebbles.setMatrixAt(i, pose.matrix);
  }
  return Object.assign(pebbles, { name: "pebbles", castShadow: true, receiveShadow: true });
}

function createStacks(cliff: Material, isDraft: boolean): Mesh {
  const placed = STACKS.map(([x, z, radius, height], i) =>
    createRock(FIRST_STACK_SHAPE + i, isDraft ? 4 : 14, STACK_STRATA)
      .scale(radius, height, radius)
      .translate(x, 0, z),
  );
  return Object.assign(new Mesh(mergeGeometries(placed), cliff), { name: "stacks" });
}

/** Boulders and pebbles on the flat, and stacks out at sea. */
export function addRocks({ scene, Sky }: SceneContext, shared: Shared): void {
  const isDraft = Sky.quality === "draft";
  const stone = createWeathered(shared, {
    color: "#423d38",
    roughness: 0.8,
    pattern: "vWorldPoint",
    repeatsAcross: 0.22,
    repeatsUp: 0.4,
    bumpM: 0.014,
  });
  const cliff = createWeathered(shared, {
    color: "#4a453f",
    roughness: 0.9,
    pattern: "vWorldPoint",
    repeatsAcross: 0.012,
    repeatsUp: 0.04,
    bumpM: 0.35,
  });
  scene.add(createBoulders(stone, isDraft));
  scene.add(createPebbles(stone, isDraft));
  scene.add(createStacks(cliff, isDraft));
}
