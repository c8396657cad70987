import { BufferGeometry, CustomBlending, DoubleSide, Mesh, OneFactor, OneMinusSrcAlphaFactor, ShaderMaterial, Sphere, type ShaderMaterialParameters } from "three";
import { airUniforms } from "../frame.js";

export const CORNERS = 6;

export type Drawable = Mesh<BufferGeometry, ShaderMaterial>;

/** A mesh with no attributes, whose shader builds quads from gl_VertexID and writes premultiplied light. Its draw range says how many. */
export function createDrawable(name: string, parameters: ShaderMaterialParameters): Drawable {
  const geometry = new BufferGeometry();
  geometry.boundingSphere = new Sphere();
  geometry.setDrawRange(0, 0);
  const material = new ShaderMaterial({
    name,
    transparent: true,
    depthWrite: false,
    side: DoubleSide,
    forceSinglePass: true,
    allowOverride: false,
    blending: CustomBlending,
    blendSrc: OneFactor,
    blendDst: OneMinusSrcAlphaFactor,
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
