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
import { chanceOf } from "./chance.js";
import { cardOf, coniferOf, fernOf, SPECIES } from "./conifer.js";
import { createFoliage } from "./foliage.js";
import { createLand, HALF_WIDTH_M, heightAt, zInland } from "./land.js";
import flameShader from "./shaders/flames.glsl";
import shader from "./shaders/forest.glsl";
import { dress, type Story } from "./story.js";

/**
 * Trees are built whole within `halfWidth` and `depth` of the forest's edge, and are cards beyond.
 * One plant in `thinning` is kept.
 */
const GRADES = {
  draft: { halfWidth: 0, depth: 0, thinning: 2 },
  standard: { halfWidth: 66, depth: 13, thinning: 1 },
  final: { halfWidth: 170, depth: 36, thinning: 1 },
} as const;

/** Once the dust has hit, nothing shows beyond this depth into the forest. */
const SEEN_IN_SMOKE_M = 30;

interface Plant {
  x: number;
  z: number;
  depth: number;
  height: number;
  species: number;
  index: number;
}

/** `count` plants between two depths into the forest, crowded towards the nearer. */
function scatter(
  kind: number,
  count: number,
  halfWidth: number,
  from: number,
  to: number,
  tallest: number,
): Plant[] {
  return Array.from({ length: count }, (_, index) => {
    const chance = chanceOf(kind, index);
    const x = ((2 * (index + chance())) / count - 1) * halfWidth;
    const depth = from + (to - from) * chance() ** 1.5;
    // Stands of old trees alternate with young growth, and the very edge is young.
    const age =
      (0.72 + 0.5 * noise(7, x / 31 + depth / 50)) * Math.min(1, 0.68 + Math.abs(depth) / 30);
    return {
      x,
      z: zInland(x, depth),
      depth,
      height: tallest * age * chance(0.5, 1.15),
      species: Math.floor(chance(0, SPECIES.length)),
      index,
    };
  });
}

const pose = new Object3D();
const tint = new Color();

function plant(
  name: string,
  geometry: BufferGeometry,
  material: Material,
  plants: Plant[],
  facesTheBay: boolean,
  width = 1,
): InstancedMesh {
  const mesh = Object.assign(new InstancedMesh(geometry, material, plants.length), { name });
  plants.forEach(({ x, z, height, index }, i) => {
    const chance = chanceOf(21, index);
    pose.position.set(x, Math.max(0, heightAt(x, z)), z);
    pose.rotation.set(
      chance(-0.04, 0.04),
      facesTheBay ? Math.atan2(-x, 20 - z) : chance(0, 7),
      chance(-0.05, 0.05),
    );
    const girth = height * width * chance(0.9, 1.3);
    pose.scale.set(girth, height, girth);
    pose.updateMatrix();
    mesh.setMatrixAt(i, pose.matrix);
    mesh.setColorAt(i, tint.setRGB(chance(0.75, 1.45), chance(0.85, 1.15), chance(0.7, 1.2)));
  });
  return mesh;
}

/** The wall of conifers, the hills behind it, and the fire that takes them. */
export function createForest({ scene, Sky }: SceneContext, story: Story): Stage {
  const quality = Sky.quality!;
  const grade = GRADES[quality];
  const needles = dress(
    new MeshLambertMaterial({
      map: story.filtered(createFoliage()),
      side: DoubleSide,
      vertexColors: true,
      alphaToCoverage: quality !== "draft",
    }),
    shader,
    story.uniforms,
    {
      begin_vertex: "bend(transformed);",
      color_fragment: "foliage(diffuseColor, vColor.rgb);",
      normal_fragment_maps: "normal = normalize(vNormal);",
      emissivemap_fragment: "totalEmissiveRadiance = embers;",
    },
  );
  const fire = dress(
    new MeshBasicMaterial({ transparent: true, blending: AdditiveBlending, depthWrite: false }),
    flameShader,
    story.uniforms,
    {
      begin_vertex: "kindle(transformed);",
      color_fragment: "diffuseColor.rgb = flame();",
    },
  );

  const casters: InstancedMesh[] = [];
  const distant: { mesh: InstancedMesh; all: number; inSmoke: number }[] = [];
  const hidden = Sky.timeline.time("BLAST+0.3");
  const isKept = ({ index, depth }: Plant): boolean =>
    depth < -6 || index % (depth > SEEN_IN_SMOKE_M ? grade.thinning ** 2 : grade.thinning) === 0;
  const forest = Object.assign(new Group(), { name: "forest" });
  const trees = [
    ...scatter(22, 700, HALF_WIDTH_M - 25, 0, 55, 35),
    ...scatter(23, 800, HALF_WIDTH_M + 40, 80, 330, 38),
    ...scatter(24, 7, 80, -15, -7, 34),
    ...scatter(27, 110, 90, 13, 30, 15),
  ]
    .filter(isKept)
    .sort((a, b) => a.depth - b.depth);
  const isWhole = ({ x, depth }: Plant): boolean =>
    Math.abs(x) < grade.halfWidth && depth < grade.depth;
  SPECIES.forEach((_, species) => {
    const own = trees.filter((tree) => tree.species === species);
    const whole = plant(
      "conifers",
      coniferOf(species, quality !== "final"),
      needles,
      own.filter(isWhole),
      false,
    );
    whole.receiveShadow = true;
    casters.push(whole);
    const cards = own.filter((tree) => !isWhole(tree));
    const far = plant("far conifers", cardOf(species), needles, cards, true);
    far.computeBoundingSphere();
    // Near before far, so that the depth test spares what is hidden.
    far.renderOrder = 0.5;
    distant.push({
      mesh: far,
      all: far.count,
      inSmoke: cards.filter(({ depth }) => depth < SEEN_IN_SMOKE_M).length,
    });
    forest.add(whole, far);
  });
  const ferns = plant(
    "ferns",
    fernOf(),
    needles,
    quality === "draft" ? [] : scatter(25, 240, 110, -6, 6, 3.6),
    false,
  );
  ferns.receiveShadow = true;
  const flames = plant(
    "flames",
    new PlaneGeometry().translate(0, 0.5, 0),
    fire,
    scatter(26, 90, 150, -2, 22, 30).filter(isKept),
    true,
    0.55,
  );
  flames.instanceColor = null;
  scene.add(forest.add(ferns, flames, createLand()));
  return {
    name: "forest",
    tick(t) {
      // Most shots draw shadows only near the camera. One species always casts, which keeps the
      // shader ready.
      const isInReach = (Sky.channel("key.shadowDistance", t) as number) > 80;
      for (let i = 0; i < casters.length; i++) {
        casters[i].castShadow = isInReach || i === 2;
      }
      for (const { mesh, all, inSmoke } of distant) {
        mesh.count = t < hidden ? all : inSmoke;
      }
    },
  };
}
