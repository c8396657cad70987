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
import { extendMaterial } from "./extend-material.js";
import shader from "./shaders/shore.glsl";
import type { Shared } from "./shared.js";
import { createRippleTile, createWaveTile } from "./textures.js";

/** The ground's grid, and the size of the mirror's picture over the frame's. */
const DETAIL = {
  draft: { columns: 16, rows: 50, mirrorScale: 0.3 },
  standard: { columns: 44, rows: 180, mirrorScale: 0.45 },
  final: { columns: 140, rows: 400, mirrorScale: 1 },
} as const;

/** x, z, radius and depth. The last two are scoured round dead trees. */
const POOLS = [
  new Vector4(19, -3.5, 7, -1.05),
  new Vector4(-7, -9.5, 3.4, 0.9),
  new Vector4(12, -34, 10, 0.7),
  new Vector4(22.3, -3.5, 0.75, 0.7),
  new Vector4(20.2, -0.8, 0.5, 0.7),
];

/** Objects that would hardly show in the mirror, and are left out of it. */
const UNMIRRORED = ["Sky_ash", "Sky_steam", "Sky_smoke"];
const UNMIRRORED_IN_DRAFT = [
  ...UNMIRRORED,
  "pebbles",
  "Sky_ejecta",
  "Sky_ignition",
  "forest ground",
];

/** The waves break round this z. */
const SURF_Z_M = 45;

/** Maps -1 to 1 onto metres: evenly for about `evenM` each way, and then ever faster to 20 km. */
const stretch = (share: number, evenM: number): number =>
  evenM * share + 400 * share ** 7 + 20_000 * share ** 41;

/** A sheet 40 km across whose vertices crowd where the waves break. */
function createSheet(columns: number, rows: number): BufferGeometry {
  const geometry = new PlaneGeometry(2, 2, columns, rows).rotateX(-Math.PI / 2);
  const { position } = geometry.attributes;
  for (let i = 0; i < position.count; i++) {
    const x = stretch(position.getX(i), 90);
    const z = SURF_Z_M + stretch(position.getZ(i), 62);
    position.setXYZ(i, x, 0, z);
  }
  return geometry;
}

/** The tidal flat and the sea, which mirror all that stands over them. */
export function createShore({ scene, Sky }: SceneContext, shared: Shared): Stage {
  const { columns, rows, mirrorScale } = DETAIL[Sky.quality!];
  const isDraft = Sky.quality === "draft";

  // The reflector is never in the scene. It only draws the mirror's picture, for the ground to
  // read.
  const reflector = new Reflector(new PlaneGeometry(), {
    multisample: Sky.quality === "final" ? 4 : 0,
  });
  const mirror = reflector.getRenderTarget();
  Object.assign(shared.withMipFilter(mirror.texture), {
    generateMipmaps: true,
    wrapS: MirroredRepeatWrapping,
    wrapT: MirroredRepeatWrapping,
  });
  reflector.rotateX(-Math.PI / 2).updateMatrixWorld();
  const planeFromWorld = reflector.matrixWorld.clone().invert();
  const { textureMatrix } = (reflector.material as ShaderMaterial).uniforms;
  const mirrorFromPlane = textureMatrix.value as Matrix4;

  const ripples = shared.withMipFilter(createRippleTile());
  const waves = shared.withMipFilter(createWaveTile());
  const uniforms = {
    ...shared.uniforms,
    rippleMap: { value: ripples },
    waveMap: { value: waves },
    mirrorMap: { value: mirror.texture },
    mirrorFromWorld: { value: new Matrix4() },
    shorePools: { value: POOLS },
  };
  const material = extendMaterial(new MeshStandardMaterial(), shader, uniforms, {
    begin_vertex: "liftBySwell(transformed);",
    roughnessmap_fragment: `
      Site site = siteOfPixel();
      Ground ground = shadeGround(site);
      diffuseColor.rgb = ground.albedo;
      roughnessFactor = ground.roughness;`,
    normal_fragment_maps: "normal = mat3(viewMatrix) * worldNormalOf(ground);",
    lights_fragment_end: `
      addReflections(reflectedLight, ground, site.sea);
      addFirelight(reflectedLight, ground);`,
  });
  if (isDraft) {
    material.defines = { ...material.defines, DRAFT: "" };
  }
  // Drawn after what stands on it, so that its costly shader runs only where it shows.
  const ground = Object.assign(new Mesh(createSheet(columns, rows), material), {
    name: "ground",
    receiveShadow: true,
    frustumCulled: false,
    renderOrder: 1,
  });

  const names = isDraft ? UNMIRRORED_IN_DRAFT : UNMIRRORED;
  const unmirrored = [ground, ...names.flatMap((name) => scene.getObjectByName(name) ?? [])];
  const { samplesPerPixel } = shared.uniforms;
  const viewport = new Vector4();
  ground.onBeforeRender = (renderer, drawnScene, camera, ...rest) => {
    const { width, height } = renderer.getCurrentViewport(viewport);
    mirror.setSize(Math.ceil(width * mirrorScale), Math.ceil(height * mirrorScale));
    for (const object of unmirrored) {
      object.layers.disable(0);
    }
    const samplesOfFrame: unknown = samplesPerPixel.value;
    samplesPerPixel.value = Math.max(1, mirror.samples);
    reflector.onBeforeRender(renderer, drawnScene, camera, ...rest);
    samplesPerPixel.value = samplesOfFrame;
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
