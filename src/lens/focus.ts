import { EffectAttribute } from "postprocessing";
import {
  Uniform,
  Vector2,
  Vector3,
  type Camera,
  type Texture,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from "three";
import gather from "../../shaders/lens/focus-gather.frag.glsl";
import shrink from "../../shaders/lens/focus-shrink.frag.glsl";
import shader from "../../shaders/lens/focus.glsl";
import type { SkyState } from "../model/state.js";
import { writeDepthRange } from "../rig/depth-range.js";
import type { Sky } from "../rig/sky.js";
import { CH } from "../timeline/layout.js";
import { LensEffect } from "./effect.js";
import { lightTarget, Step } from "./passes.js";

const TAPS = { draft: 10, standard: 22, final: 64 };

const uniforms = () => ({
  focusBlurred: new Uniform<Texture | null>(null),
  focusRange: new Uniform(new Vector3()),
  focusLens: new Uniform(new Vector2()),
});

/** Depth of field, gathered at half size. It goes first of the effects that change colour. */
export class FocusEffect extends LensEffect<ReturnType<typeof uniforms>> {
  readonly #sky: Sky;
  readonly #camera: Camera;
  readonly #depthMap = new Uniform<Texture | null>(null);
  readonly #small = lightTarget();
  readonly #blurred = lightTarget();
  readonly #shrink: Step;
  readonly #gather: Step;
  #isCompiled = false;

  constructor(Sky: Sky, camera: Camera) {
    super(Sky, "focus", shader, uniforms(), { attributes: EffectAttribute.DEPTH });
    this.#sky = Sky;
    this.#camera = camera;
    const shared = {
      depthMap: this.#depthMap,
      range: this.own.focusRange,
      lens: this.own.focusLens,
    };
    this.#shrink = new Step("focus: shrink", shrink, { uniforms: shared });
    this.#gather = new Step("focus: gather", gather, {
      uniforms: shared,
      defines: { TAPS: TAPS[Sky.quality ?? "standard"] },
    });
    this.own.focusBlurred.value = this.#blurred.texture;
  }

  protected show({ values }: SkyState): void {
    const unitsPerMetre = this.#sky.root?.scale.x ?? 1;
    const { distance, aperture } = CH.lens.focus;
    // A thin lens blurs the horizon by its opening over the focus distance, in radians.
    const horizonRadius = values[aperture] / 1000 / 2 / values[distance];
    this.own.focusLens.value.set(
      values[distance] * unitsPerMetre,
      (horizonRadius * Math.abs(this.#camera.projectionMatrix.elements[5])) / 2,
    );
    writeDepthRange(this.own.focusRange.value, this.#camera);
  }

  override setDepthTexture(depth: Texture): void {
    this.#depthMap.value = depth;
  }

  override setSize(width: number, height: number): void {
    for (const target of [this.#small, this.#blurred]) {
      target.setSize(Math.ceil(width / 2), Math.ceil(height / 2));
    }
  }

  override update(renderer: WebGLRenderer, frame: WebGLRenderTarget): void {
    // The first frame runs both steps whether it needs them or not, so that no later one compiles a
    // shader.
    if (this.own.focusLens.value.y === 0 && this.#isCompiled) {
      return;
    }
    this.#isCompiled = true;
    this.#shrink.run(renderer, frame, this.#small);
    this.#gather.run(renderer, this.#small, this.#blurred);
  }

  override dispose(): void {
    for (const made of [this.#shrink, this.#gather, this.#small, this.#blurred]) {
      made.dispose();
    }
  }
}
