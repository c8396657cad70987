import type { SceneContext, Stage } from "sky-director";
import {
  Matrix4,
  Mesh,
  MeshStandardMaterial,
  MirroredRepeatWrapping,
  PlaneGeometry,
  Vector4,
  type BufferGeometry,
  type ShaderMaterial,
} from "three";
import { Reflector } from "three/addons/objects/Reflector.js";
import shader from "./shaders/shore.glsl";
import { dress, type Story } from "./story.js";
import { createRipples, createWaves } from "./textures.js";

const GRADES = {
  draft: { columns: 16, rows: 50, mirror: 0.3 },
  standard: { columns: 44, rows: 180, mirror: 0.45 },
  final: { columns: 140, rows: 400, mirror: 1 },
} as const;

/** x, z, radius and depth. The last two are scoured round dead trees. */
const POOLS = [
  new Vector4(19, -3.5, 7, -1.05),
  new Vector4(-7, -9.5, 3.4, 0.9),
  new Vector4(12, -34, 10, 0.7),
  new Vector4(22.3, -3.5, 0.75, 0.7),
  new Vector4(20.2, -0.8, 0.5, 0.7),
];

/** A sheet 40 km across whose vertices crowd where the waves break. */
function sheet(columns: number, rows: number): BufferGeometry {
  const geometry = new PlaneGeometry(2, 2, columns, rows).rotateX(-Math.PI / 2);
  const { position } = geometry.attributes;
  const spread = (share: number, near: number): number =>
    near * share + 400 * share ** 7 + 20_000 * share ** 41;
  for (let i = 0; i < position.count; i++) {
    position.setXYZ(i, spread(position.getX(i), 90), 0, 45 + spread(position.getZ(i), 62));
  }
  return geometry;
}

/** The tidal flat and the sea, which mirror all that stands over them. */
export function createShore({ scene, Sky }: SceneContext, story: Story): Stage {
  const grade = GRADES[Sky.quality!];
  const reflector = new Reflector(new PlaneGeometry(), {
    multisample: Sky.quality === "final" ? 4 : 0,
  });
  const mirror = reflector.getRenderTarget();
  Object.assign(story.filtered(mirror.texture), {
    generateMipmaps: true,
    wrapS: MirroredRepeatWrapping,
    wrapT: MirroredRepeatWrapping,
  });
  reflector.rotateX(-Math.PI / 2).updateMatrixWorld();
  const planeFromWorld = reflector.matrixWorld.clone().invert();
  const mirrorFromPlane = (reflector.material as ShaderMaterial).uniforms.textureMatrix
    .value as Matrix4;

  const [ripples, waves] = [story.filtered(createRipples()), story.filtered(createWaves())];
  const uniforms = {
    ...story.uniforms,
    ripples: { value: ripples },
    waves: { value: waves },
    mirror: { value: mirror.texture },
    mirrorFromWorld: { value: new Matrix4() },
    pools: { value: POOLS },
  };
  const material = dress(new MeshStandardMaterial(), shader, uniforms, {
    begin_vertex: "lift(transformed);",
    roughnessmap_fragment: "surface(diffuseColor.rgb, roughnessFactor);",
    normal_fragment_maps: "normal = mat3(viewMatrix) * up;",
    lights_fragment_end: "reflections(reflectedLight, diffuseColor.rgb);",
  });
  if (Sky.quality === "draft") {
    material.defines = { ...material.defines, DRAFT: "" };
  }
  // Drawn after what stands on it, so that its costly shader runs only where it shows.
  const ground = Object.assign(new Mesh(sheet(grade.columns, grade.rows), material), {
    name: "ground",
    receiveShadow: true,
    frustumCulled: false,
    renderOrder: 1,
  });
  const viewport = new Vector4();
  // The mirror leaves out the ground itself, and what would hardly show in it.
  const unmirrored = [
    ground,
    ...[
      "Sky_ash",
      "Sky_steam",
      "Sky_smoke",
      ...(Sky.quality === "draft"
        ? ["pebbles", "Sky_ejecta", "Sky_ignition", "forest ground"]
        : []),
    ].flatMap((name) => scene.getObjectByName(name) ?? []),
  ];
  ground.onBeforeRender = (renderer, drawn, camera, ...rest) => {
    renderer.getCurrentViewport(viewport);
    mirror.setSize(Math.ceil(viewport.z * grade.mirror), Math.ceil(viewport.w * grade.mirror));
    for (const object of unmirrored) {
      object.layers.disable(0);
    }
    const samples: unknown = story.uniforms.samples.value;
    story.uniforms.samples.value = Math.max(1, mirror.samples);
    reflector.onBeforeRender(renderer, drawn, camera, ...rest);
    story.uniforms.samples.value = samples;
    for (const object of unmirrored) {
      object.layers.enable(0);
    }
    renderer.getContext().flush();
    uniforms.mirrorFromWorld.value.multiplyMatrices(mirrorFromPlane, planeFromWorld);
  };
  scene.add(ground);

  return {
    name: "shore",
    tick() {},
    dispose() {
      for (const each of [reflector, ripples, waves]) {
        each.dispose();
      }
    },
  };
}
