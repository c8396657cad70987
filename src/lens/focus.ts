import { EffectAttribute } from "postprocessing";
import { Uniform, Vector2, Vector3, type Camera, type Texture } from "three";
import downsampleShader from "../../shaders/lens/focus-downsample.frag.glsl";
import gatherShader from "../../shaders/lens/focus-gather.frag.glsl";
import shader from "../../shaders/lens/focus.glsl";
import type { Renderer, Target } from "../backend/backend.js";
import { createTarget } from "../backend/webgl/webgl-backend.js";
import type { SkyState } from "../model/state.js";
import { projectionScale, writeDepthRange } from "../rig/camera.js";
import { settingsFor } from "../rig/quality.js";
import type { Sky } from "../rig/sky.js";
import { CH } from "../timeline/layout.js";
import { EffectStep } from "./effect-step.js";
import { LensEffect } from "./effect.js";

const MM_PER_M = 1000;

const createUniforms = () => ({
  focusBlurred: new Uniform<Texture | null>(null),
  focusRange: new Uniform(new Vector3()),
  focusLens: new Uniform(new Vector2()),
});

/** Depth of field, gathered at half size. It goes first of the effects that change colour. */
export class FocusEffect extends LensEffect<ReturnType<typeof createUniforms>> {
  readonly #sky: Sky;
  readonly #camera: Camera;
  readonly #depthMap = { value: null as Texture | null };
  readonly #halfSize = createTarget(1, 1);
  readonly #blurred = createTarget(1, 1);
  readonly #downsample: EffectStep;
  readonly #gather: EffectStep;
  #isCompiled = false;

  constructor(Sky: Sky, camera: Camera) {
    super(Sky, "focus", shader, createUniforms(), { attributes: EffectAttribute.DEPTH });
    const { focusBlurred, focusRange, focusLens } = this.inputs;
    this.#sky = Sky;
    this.#camera = camera;
    this.#downsample = new EffectStep({
      name: "focus: downsample",
      fragmentShader: downsampleShader,
      uniforms: { depthMap: this.#depthMap, depthRange: focusRange, lens: focusLens },
    });
    this.#gather = new EffectStep({
      name: "focus: gather",
      fragmentShader: gatherShader,
      defines: { TAPS: settingsFor(Sky.quality).focusTaps },
    });
    focusBlurred.value = this.#blurred.texture;
  }

  protected setUniforms({ values }: SkyState): void {
    const unitsPerMetre = this.#sky.root?.scale.x ?? 1;
    const distanceM = values[CH.lens.focus.distance];
    const apertureM = values[CH.lens.focus.aperture] / MM_PER_M;
    // A thin lens blurs the horizon by its opening over the focus distance.
    const horizonBlurRad = apertureM / 2 / distanceM;
    const heightsPerRad = Math.abs(projectionScale(this.#camera, "y")) / 2;
    this.inputs.focusLens.value.set(distanceM * unitsPerMetre, horizonBlurRad * heightsPerRad);
    writeDepthRange(this.inputs.focusRange.value, this.#camera);
  }

  override setDepthTexture(depth: Texture): void {
    this.#depthMap.value = depth;
  }

  override setSize(width: number, height: number): void {
    for (const target of [this.#halfSize, this.#blurred]) {
      target.setSize(Math.ceil(width / 2), Math.ceil(height / 2));
    }
  }

  override update(renderer: Renderer, frame: Target): void {
    const isSharp = this.inputs.focusLens.value.y === 0;
    // The first frame runs both steps whether it needs them or not, so that no later one compiles
    // them.
    if (isSharp && this.#isCompiled) {
      return;
    }
    this.#isCompiled = true;
    this.#downsample.run(renderer, frame, this.#halfSize);
    this.#gather.run(renderer, this.#halfSize, this.#blurred);
  }

  override dispose(): void {
    for (const resource of [this.#downsample, this.#gather, this.#halfSize, this.#blurred]) {
      resource.dispose();
    }
  }
}
