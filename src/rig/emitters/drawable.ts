import {
  BufferGeometry,
  CustomBlending,
  DoubleSide,
  Mesh,
  OneFactor,
  OneMinusSrcAlphaFactor,
  ShaderMaterial,
  Sphere,
  type ShaderMaterialParameters,
} from "three";
import { airUniforms } from "../frame.js";

export const CORNERS = 6;

export const PREMULTIPLIED = {
  transparent: true,
  blending: CustomBlending,
  blendSrc: OneFactor,
  blendDst: OneMinusSrcAlphaFactor,
} as const;

export type Drawable = Mesh<BufferGeometry, ShaderMaterial>;

/**
 * A mesh with no attributes, whose shader builds quads from gl_VertexID and writes premultiplied
 * light. Its draw range says how many.
 */
export function createDrawable(name: string, parameters: ShaderMaterialParameters): Drawable {
  const geometry = new BufferGeometry();
  geometry.boundingSphere = new Sphere();
  geometry.setDrawRange(0, 0);
  const material = new ShaderMaterial({
    name,
    ...PREMULTIPLIED,
    depthWrite: false,
    side: DoubleSide,
    forceSinglePass: true,
    allowOverride: false,
    ...parameters,
    uniforms: { ...airUniforms, ...parameters.uniforms },
  });
  return Object.assign(new Mesh(geometry, material), { name, frustumCulled: false, raycast() {} });
}

export function disposeDrawable(mesh: Drawable): void {
  mesh.removeFromParent();
  mesh.geometry.dispose();
  mesh.material.dispose();
}
