import { NoBlending, type Texture } from "three";
import type { Renderer, Target } from "../backend/backend.js";
import { FullscreenPass, type PassOptions } from "../backend/fullscreen-pass.js";
import { backendOf } from "../backend/webgl/webgl-backend.js";

/** One off-screen step of an effect, whose shader reads `source`. */
export class EffectStep {
  readonly #options: PassOptions;
  readonly #source = { value: null as Texture | null };
  /** An effect is not given its renderer until it runs. */
  #pass: FullscreenPass | undefined;

  constructor(options: PassOptions) {
    this.#options = {
      blending: NoBlending,
      ...options,
      uniforms: { ...options.uniforms, source: this.#source },
    };
  }

  run(renderer: Renderer, from: Target, to: Target): void {
    this.#pass ??= new FullscreenPass(backendOf(renderer), this.#options);
    this.#source.value = from.texture;
    this.#pass.draw(to);
  }

  dispose(): void {
    this.#pass?.dispose();
  }
}
