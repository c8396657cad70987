import { BufferAttribute, BufferGeometry, Camera, Mesh, ShaderMaterial, type Material, type ShaderMaterialParameters, type WebGLRenderer, type WebGLRenderTarget } from "three";
import vertexShader from "../../shaders/screen.vert.glsl";
import { airUniforms } from "./frame.js";

/** A triangle that covers the screen, for shaders/screen.vert.glsl. */
export const screenTriangle = (): BufferGeometry => new BufferGeometry().setAttribute("position", new BufferAttribute(Float32Array.of(-1, -1, 0, 3, -1, 0, -1, 3, 0), 3));

/** A material for that triangle. Its fragment shader gets `vClip` and the frame's uniforms. */
export function screenMaterial(name: string, fragmentShader: string, parameters: ShaderMaterialParameters = {}): ShaderMaterial {
  return new ShaderMaterial({ name, vertexShader, fragmentShader, depthTest: false, depthWrite: false, ...parameters, uniforms: { ...airUniforms, ...parameters.uniforms } });
}

/** Draws off screen with the host's renderer, and leaves it as it was. */
export class Painter {
  readonly #renderer: WebGLRenderer;
  readonly #mesh = new Mesh<BufferGeometry, Material>(screenTriangle());
  readonly #camera = new Camera();

  constructor(renderer: WebGLRenderer) {
    this.#renderer = renderer;
    this.#mesh.frustumCulled = false;
    // With reversed depth, three asks every camera for a new projection.
    Object.assign(this.#camera, { updateProjectionMatrix() {} });
  }

  /** Covers `target` with `material`, without clearing it. */
  paint(material: Material, target: WebGLRenderTarget, face = 0, level = 0): void {
    const renderer = this.#renderer;
    const { autoClear, xr, info } = renderer;
    const hostTarget = renderer.getRenderTarget();
    const hostFace = renderer.getActiveCubeFace();
    const hostLevel = renderer.getActiveMipmapLevel();
    const hostXr = xr.enabled;
    const hostReset = info.autoReset;
    try {
      renderer.autoClear = xr.enabled = info.autoReset = false;
      this.#mesh.material = material;
      renderer.setRenderTarget(target, face, level);
      renderer.render(this.#mesh, this.#camera);
    } finally {
      renderer.setRenderTarget(hostTarget, hostFace, hostLevel);
      renderer.autoClear = autoClear;
      xr.enabled = hostXr;
      info.autoReset = hostReset;
    }
  }

  dispose(): void {
    this.#mesh.geometry.dispose();
  }
}
