import {
  BufferAttribute,
  BufferGeometry,
  Camera,
  HalfFloatType,
  Mesh,
  ShaderMaterial,
  WebGLRenderTarget,
  type Material,
  type RenderTargetOptions,
  type ShaderMaterialParameters,
  type WebGLRenderer,
} from "three";
import vertexShader from "../../shaders/screen.vert.glsl";
import { airUniforms } from "./frame.js";

/** A triangle that covers the screen, for shaders/screen.vert.glsl. */
export const screenTriangle = (): BufferGeometry =>
  new BufferGeometry().setAttribute(
    "position",
    new BufferAttribute(Float32Array.of(-1, -1, 0, 3, -1, 0, -1, 3, 0), 3),
  );

/** A material for that triangle. Its fragment shader gets `vClip` and the frame's uniforms. */
export function screenMaterial(
  name: string,
  fragmentShader: string,
  parameters: ShaderMaterialParameters = {},
): ShaderMaterial {
  return new ShaderMaterial({
    name,
    vertexShader,
    fragmentShader,
    depthTest: false,
    depthWrite: false,
    ...parameters,
    uniforms: { ...airUniforms, ...parameters.uniforms },
  });
}

/** A linear half-float target with no depth. */
export const createMap = (
  width: number,
  height: number,
  options: RenderTargetOptions = {},
): WebGLRenderTarget =>
  new WebGLRenderTarget(width, height, { type: HalfFloatType, depthBuffer: false, ...options });

/** Draws off screen with the host's renderer, and leaves it as it was. */
export class Painter {
  /** While true, `paint` only starts its shader compiling. */
  isRehearsing = false;
  readonly #renderer: WebGLRenderer;
  readonly #triangle = screenTriangle();
  readonly #mesh = new Mesh<BufferGeometry, Material>(this.#triangle);
  readonly #camera = new Camera();

  constructor(renderer: WebGLRenderer) {
    this.#renderer = renderer;
    this.#mesh.frustumCulled = false;
    // With reversed depth, three asks every camera for a new projection.
    Object.assign(this.#camera, { updateProjectionMatrix() {} });
  }

  /** Draws `material` on `target`, without clearing it. The default geometry covers the target. */
  paint(material: Material, target: WebGLRenderTarget, geometry = this.#triangle): void {
    this.#mesh.material = material;
    this.#mesh.geometry = geometry;
    this.borrow(this.#paintMesh, target);
  }

  readonly #paintMesh = (target: WebGLRenderTarget): void => {
    this.#renderer.setRenderTarget(target);
    if (this.isRehearsing) {
      this.#renderer.compile(this.#mesh, this.#camera);
    } else {
      this.#renderer.render(this.#mesh, this.#camera);
    }
  };

  /** Runs `draw`, which may set any render target, with automatic clearing off. */
  borrow<Subject>(draw: (subject: Subject) => void, subject: Subject): void {
    const renderer = this.#renderer;
    const { autoClear, xr, info } = renderer;
    const hostTarget = renderer.getRenderTarget();
    const hostFace = renderer.getActiveCubeFace();
    const hostLevel = renderer.getActiveMipmapLevel();
    const hostXr = xr.enabled;
    const hostReset = info.autoReset;
    try {
      renderer.autoClear = xr.enabled = info.autoReset = false;
      draw(subject);
    } finally {
      renderer.setRenderTarget(hostTarget, hostFace, hostLevel);
      renderer.autoClear = autoClear;
      xr.enabled = hostXr;
      info.autoReset = hostReset;
    }
  }

  dispose(): void {
    this.#triangle.dispose();
  }
}
