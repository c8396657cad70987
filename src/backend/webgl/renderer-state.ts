import { Color, type WebGLRenderer, type WebGLRenderTarget } from "three";

/** All of a renderer's state that the sky changes while it draws. */
export class RendererState {
  readonly #clearColor = new Color();
  #clearAlpha = 0;
  #target: WebGLRenderTarget | null = null;
  #cubeFace = 0;
  #mipLevel = 0;
  #autoClear = true;
  #autoReset = true;
  #isXrEnabled = false;

  save(renderer: WebGLRenderer): void {
    renderer.getClearColor(this.#clearColor);
    this.#clearAlpha = renderer.getClearAlpha();
    this.#target = renderer.getRenderTarget();
    this.#cubeFace = renderer.getActiveCubeFace();
    this.#mipLevel = renderer.getActiveMipmapLevel();
    this.#autoClear = renderer.autoClear;
    this.#autoReset = renderer.info.autoReset;
    this.#isXrEnabled = renderer.xr.enabled;
  }

  restore(renderer: WebGLRenderer): void {
    renderer.setRenderTarget(this.#target, this.#cubeFace, this.#mipLevel);
    renderer.setClearColor(this.#clearColor, this.#clearAlpha);
    renderer.autoClear = this.#autoClear;
    renderer.info.autoReset = this.#autoReset;
    renderer.xr.enabled = this.#isXrEnabled;
    // The host may drop its target.
    this.#target = null;
  }
}
