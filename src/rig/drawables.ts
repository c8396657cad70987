// What the rig's own meshes have in common.
import {
  CustomBlending,
  OneFactor,
  OneMinusSrcAlphaFactor,
  SrcAlphaFactor,
  Texture,
  type Mesh,
  type Object3D,
} from "three";

/**
 * Backdrops are pinned before the host's opaque objects, in this order. So they are not
 * `transparent`, and blend by `CustomBlending`.
 */
export const BACKDROP_ORDER = {
  dome: -1_000_000,
  stars: -999_000,
  skybox: -998_000,
  cell: -997_000,
  end: -987_000,
} as const;

/**
 * What shows through glass is pinned after the host's opaque objects, since three lets a
 * transmissive material see only those.
 */
export const BEHIND_GLASS_ORDER = { bolt: 900_000, particles: 910_000 } as const;

/** Alpha blending, for a backdrop. */
export const BLEND_OVER = {
  transparent: false,
  blending: CustomBlending,
  blendSrc: SrcAlphaFactor,
  blendDst: OneMinusSrcAlphaFactor,
  blendSrcAlpha: OneFactor,
  blendDstAlpha: OneMinusSrcAlphaFactor,
} as const;

/** The same for a colour that is already multiplied by its alpha. */
export const BLEND_PREMULTIPLIED = {
  blending: CustomBlending,
  blendSrc: OneFactor,
  blendDst: OneMinusSrcAlphaFactor,
} as const;

/**
 * Keeps a mesh out of the host's culling and picking, which do not know where its shader puts it.
 */
export function placedByShader<Drawn extends Mesh>(
  mesh: Drawn,
  name = mesh.name,
  renderOrder = 0,
): Drawn {
  return Object.assign(mesh, { name, renderOrder, frustumCulled: false, raycast() {} });
}

/** Takes a mesh out of the scene, and frees its geometry and its materials. */
export function disposeMesh(mesh: Mesh): void {
  mesh.removeFromParent();
  mesh.geometry.dispose();
  for (const material of [mesh.material].flat()) {
    material.dispose();
  }
}

/** Frees the geometry, the materials and the textures of all that is under `root`. */
export function disposeTree(root: Object3D): void {
  root.traverse((object) => {
    const { geometry, material: materials = [] } = object as Partial<Mesh>;
    geometry?.dispose();
    for (const material of [materials].flat()) {
      const textures = Object.values(material).filter((value) => value instanceof Texture);
      for (const resource of [material, ...textures]) {
        resource.dispose();
      }
    }
  });
}
