import { ShaderPass } from "postprocessing";
import {
  HalfFloatType,
  NoBlending,
  ShaderMaterial,
  WebGLRenderTarget,
  type ShaderMaterialParameters,
  type WebGLRenderer,
} from "three";
import vertexShader from "../../shaders/screen.vert.glsl";

export const lightTarget = (): WebGLRenderTarget =>
  new WebGLRenderTarget(1, 1, { type: HalfFloatType, depthBuffer: false });

/** One off-screen step of an effect. Its shader reads `source`. */
export class Step extends ShaderPass {
  constructor(name: string, fragmentShader: string, parameters: ShaderMaterialParameters) {
    const uniforms = { source: { value: null }, ...parameters.uniforms };
    super(
      new ShaderMaterial({
        name,
        vertexShader,
        fragmentShader,
        blending: NoBlending,
        depthTest: false,
        depthWrite: false,
        ...parameters,
        uniforms,
      }),
      "source",
    );
  }

  run(renderer: WebGLRenderer, from: WebGLRenderTarget, to: WebGLRenderTarget): void {
    const { autoClear } = renderer;
    try {
      renderer.autoClear = false;
      this.render(renderer, from, to);
    } finally {
      renderer.autoClear = autoClear;
    }
  }
}
