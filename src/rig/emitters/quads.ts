import { BufferGeometry, DoubleSide, Mesh, Sphere, type Material } from "three";
import type { Backend, ShaderOptions } from "../../backend/backend.js";
import { BLEND_PREMULTIPLIED, placedByShader } from "../drawables.js";

const VERTICES_PER_QUAD = 6;

export type Quads = Mesh<BufferGeometry, Material>;

/** A mesh with no attributes, whose shader builds quads from gl_VertexID. It starts with none. */
export function createQuads(backend: Backend, name: string, options: ShaderOptions): Quads {
  const geometry = new BufferGeometry();
  geometry.boundingSphere = new Sphere();
  geometry.setDrawRange(0, 0);
  const material = backend.createMaterial({
    name,
    ...BLEND_PREMULTIPLIED,
    transparent: true,
    depthWrite: false,
    side: DoubleSide,
    forceSinglePass: true,
    allowOverride: false,
    ...options,
  });
  return placedByShader(new Mesh(geometry, material), name);
}

export function setQuadCount(quads: Quads, count: number): void {
  quads.geometry.setDrawRange(0, VERTICES_PER_QUAD * count);
}
