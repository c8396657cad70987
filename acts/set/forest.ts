import { noise, type SceneContext, type Stage } from "sky-director";
import {
  AdditiveBlending,
  Color,
  DoubleSide,
  Group,
  InstancedMesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  Object3D,
  PlaneGeometry,
  type BufferGeometry,
  type Material,
} from "three";
import { createConifer, createConiferCard, createFern, SPECIES } from "./conifer.js";
import { extendMaterial } from "./extend-material.js";
import { createFoliage } from "./foliage.js";
import { createLand, HALF_WIDTH_M, heightAt, zInland } from "./land.js";
import { createRandom } from "./random.js";
import flameShader from "./shaders/flames.glsl";
import foliageShader from "./shaders/forest.glsl";
import type { Shared } from "./shared.js";

/**
 * Trees are built whole within `halfWidthM` and `depthM` of the forest's edge, and are cards
 * beyond. One plant in `thinning` is kept.
 */
const DETAIL = {
  draft: { halfWidthM: 0, depthM: 0, thinning: 2 },
  standard: { halfWidthM: 66, depthM: 13, thinning: 1 },
  final: { halfWidthM: 170, depthM: 36, thinning: 1 },
} as const;

/** Plants between two depths into the forest. A depth below 0 is on the beach. */
interface Stand {
  seed: number;
  count: number;
  halfWidthM: number;
  fromM: number;
  toM: number;
  heightM: number;
}

/** The forest's edge, the hills, a few trees on the beach, and the young growth under the edge. */
const TREES: Stand[] = [
  { seed: 22, count: 700, halfWidthM: HALF_WIDTH_M - 25, fromM: 0, toM: 55, heightM: 35 },
  { seed: 23, count: 800, halfWidthM: HALF_WIDTH_M + 40, fromM: 80, toM: 330, heightM: 38 },
  { seed: 24, count: 7, halfWidthM: 80, fromM: -15, toM: -7, heightM: 34 },
  { seed: 27, count: 110, halfWidthM: 90, fromM: 13, toM: 30, heightM: 15 },
];
const FERNS: Stand = { seed: 25, count: 240, halfWidthM: 110, fromM: -6, toM: 6, heightM: 3.6 };
const FLAMES: Stand = { seed: 26, count: 90, halfWidthM: 150, fromM: -2, toM: 22, heightM: 30 };

const POSE_SEED = 21;
/** Once the dust has hit, nothing shows beyond this depth into the forest. */
const SEEN_IN_SMOKE_M = 30;
/** Trees nearer than this stand alone on the beach, and are never thinned out. */
const BEACH_DEPTH_M = -6;
/** Cards face the point of the bay at x = 0 and this z. */
const BAY_Z_M = 20;
/** The forest is out of reach of a shorter `key.shadowDistance`. */
const SHADOW_REACH_M = 80;
/** This species casts even then, which keeps the shadow shader compiled. */
const ALWAYS_CASTING_SPECIES = 2;

interface Plant {
  x: number;
  z: number;
  depthM: number;
  heightM: number;
  species: number;
  index: number;
}

/** The plants of a stand, crowded towards its near side. */
function scatter({ seed, count, halfWidthM, fromM, toM, heightM }: Stand): Plant[] {
  return Array.from({ length: count }, (_, index) => {
    const random = createRandom(seed, index);
    const x = ((2 * (index + random())) / count - 1) * halfWidthM;
    const depthM = fromM + (toM - fromM) * random() ** 1.5;
    // Patches of old trees alternate with young growth, and the very edge is young.
    const patchAge = 0.72 + 0.5 * noise(7, x / 31 + depthM / 50);
    const edgeAge = Math.min(1, 0.68 + Math.abs(depthM) / 30);
    const age = patchAge * edgeAge;
    return {
      x,
      z: zInland(x, depthM),
      depthM,
      heightM: heightM * age * random(0.5, 1.15),
      species: Math.floor(random(0, SPECIES.length)),
      index,
    };
  });
}

interface Planting {
  name: string;
  geometry: BufferGeometry;
  material: Material;
  /** A card is turned to face the bay, and anything else at random. */
  isCard?: boolean;
  widthScale?: number;
}

function instancesOf(plants: Plant[], planting: Planting): InstancedMesh {
  const { name, geometry, material, isCard = false, widthScale = 1 } = planting;
  const mesh = new InstancedMesh(geometry, material, plants.length);
  mesh.name = name;
  const pose = new Object3D();
  const tint = new Color();
  plants.forEach(({ x, z, heightM, index }, i) => {
    const random = createRandom(POSE_SEED, index);
    const tiltX = random(-0.04, 0.04);
    const yaw = isCard ? Math.atan2(-x, BAY_Z_M - z) : random(0, 7);
    const tiltZ = random(-0.05, 0.05);
    const width = heightM * widthScale * random(0.9, 1.3);
    pose.position.set(x, Math.max(0, heightAt(x, z)), z);
    pose.rotation.set(tiltX, yaw, tiltZ);
    pose.scale.set(width, heightM, width);
    pose.updateMatrix();
    mesh.setMatrixAt(i, pose.matrix);
    tint.setRGB(random(0.75, 1.45), random(0.85, 1.15), random(0.7, 1.2));
    mesh.setColorAt(i, tint);
  });
  return mesh;
}

function createFoliageMaterial(shared: Shared, isDraft: boolean): Material {
  const material = new MeshLambertMaterial({
    map: shared.withMipFilter(createFoliage()),
    side: DoubleSide,
    vertexColors: true,
    alphaToCoverage: !isDraft,
  });
  return extendMaterial(material, foliageShader, shared.uniforms, {
    begin_vertex: "bendTree(transformed);",
    color_fragment: "vec3 embers = shadeFoliage(diffuseColor);",
    // Both faces take the crown's normal.
    normal_fragment_maps: "normal = normalize(vNormal);",
    emissivemap_fragment: "totalEmissiveRadiance = embers;",
  });
}

function createFlameMaterial(shared: Shared): Material {
  const material = new MeshBasicMaterial({
    transparent: true,
    blending: AdditiveBlending,
    depthWrite: false,
  });
  return extendMaterial(material, flameShader, shared.uniforms, {
    begin_vertex: "shapeFlame(transformed);",
    color_fragment: "diffuseColor.rgb = shadeFlame();",
  });
}

/** The wall of conifers, the hills behind it, and the fire that takes them. */
export function createForest({ scene, Sky }: SceneContext, shared: Shared): Stage {
  const quality = Sky.quality!;
  const detail = DETAIL[quality];
  const foliage = createFoliageMaterial(shared, quality === "draft");
  const fire = createFlameMaterial(shared);
  const smokeTime = Sky.timeline.time("BLAST+0.3");

  function survivesThinning({ index, depthM }: Plant): boolean {
    const oneIn = depthM > SEEN_IN_SMOKE_M ? detail.thinning ** 2 : detail.thinning;
    return depthM < BEACH_DEPTH_M || index % oneIn === 0;
  }
  const isWhole = ({ x, depthM }: Plant): boolean =>
    Math.abs(x) < detail.halfWidthM && depthM < detail.depthM;

  const forest = new Group();
  forest.name = "forest";
  // Nearest first, so that a smaller count leaves out the farthest.
  const trees = TREES.flatMap(scatter)
    .filter(survivesThinning)
    .sort((a, b) => a.depthM - b.depthM);
  const bySpecies = SPECIES.map((_, species) => {
    const ofSpecies = trees.filter((tree) => tree.species === species);
    const whole = instancesOf(ofSpecies.filter(isWhole), {
      name: "conifers",
      geometry: createConifer(species, quality !== "final"),
      material: foliage,
    });
    whole.receiveShadow = true;

    const distant = ofSpecies.filter((tree) => !isWhole(tree));
    const cards = instancesOf(distant, {
      name: "far conifers",
      geometry: createConiferCard(species),
      material: foliage,
      isCard: true,
    });
    cards.computeBoundingSphere();
    // Near before far, so that the depth test spares what is hidden.
    cards.renderOrder = 0.5;
    forest.add(whole, cards);
    const cardsInSmoke = distant.filter(({ depthM }) => depthM < SEEN_IN_SMOKE_M).length;
    return { whole, cards, allCards: cards.count, cardsInSmoke };
  });

  const ferns = instancesOf(quality === "draft" ? [] : scatter(FERNS), {
    name: "ferns",
    geometry: createFern(),
    material: foliage,
  });
  ferns.receiveShadow = true;
  const flames = instancesOf(scatter(FLAMES).filter(survivesThinning), {
    name: "flames",
    geometry: new PlaneGeometry().translate(0, 0.5, 0),
    material: fire,
    isCard: true,
    widthScale: 0.55,
  });
  flames.instanceColor = null;
  forest.add(ferns, flames, createLand());
  scene.add(forest);

  return {
    name: "forest",
    tick(t) {
      const isInReach = (Sky.channel("key.shadowDistance", t) as number) > SHADOW_REACH_M;
      for (let species = 0; species < bySpecies.length; species++) {
        const { whole, cards, allCards, cardsInSmoke } = bySpecies[species];
        whole.castShadow = isInReach || species === ALWAYS_CASTING_SPECIES;
        cards.count = t < smokeTime ? allCards : cardsInSmoke;
      }
    },
  };
}
