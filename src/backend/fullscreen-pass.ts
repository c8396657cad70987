import { BufferAttribute, BufferGeometry, Mesh, type Material } from "three";
import vertexShader from "../../shaders/fullscreen.vert.glsl";
import type { Backend, ShaderOptions, Target } from "./backend.js";

export type PassOptions = Omit<ShaderOptions, "vertexShader">;

/** One triangle that covers clip space. */
const CORNERS = [-1, -1, 0, 3, -1, 0, -1, 3, 0];

/** A fragment shader that covers its target. It is given `vClip`, from -1 to 1 each way. */
export class FullscreenPass {
  /** It can also stand in a scene, and be drawn in its turn. */
  readonly mesh: Mesh<BufferGeometry, Material>;
  readonly #backend: Backend;

  constructor(backend: Backend, options: PassOptions) {
    const triangle = new BufferGeometry();
    triangle.setAttribute("position", new BufferAttribute(Float32Array.from(CORNERS), 3));
    const material = backend.createMaterial({
      vertexShader,
      depthTest: false,
      depthWrite: false,
      ...options,
    });
    this.mesh = new Mesh(triangle, material);
    this.mesh.frustumCulled = false;
    this.#backend = backend;
  }

  /** Draws over what `target` holds. */
  draw(target: Target): void {
    this.#backend.draw(this.mesh, target);
  }

  dispose(): void {
    this.mesh.removeFromParent();
    this.mesh.geometry.dispose();
    this.mesh.material.dispose();
  }
}
