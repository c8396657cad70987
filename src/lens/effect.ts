/** @ts-ignore: this is for the built types, since a host need not have the package. */
import { BlendFunction, Effect, type EffectAttribute } from "postprocessing";
import { SRGBColorSpace, type Uniform } from "three";
import type { SkyModel } from "../model/sky-model.js";
import type { SkyState } from "../model/state.js";

interface EffectOptions {
  /** Whether it works on the display's sRGB values, after tone mapping. */
  isDisplayReferred?: boolean;
  attributes?: EffectAttribute;
  defines?: Map<string, string>;
}

/**
 * A postprocessing effect that the timeline sets. It has no clock of its own: call `tick(t)` before
 * each frame.
 */
export abstract class LensEffect<
  Uniforms extends Record<string, Uniform> = Record<string, Uniform>,
> extends Effect {
  protected readonly Sky: SkyModel;
  /** The same objects as postprocessing's `uniforms`, with their types. */
  protected readonly inputs: Uniforms;

  protected constructor(
    Sky: SkyModel,
    name: string,
    shader: string,
    inputs: Uniforms,
    { isDisplayReferred, ...options }: EffectOptions = {},
  ) {
    super(name, shader, {
      blendFunction: BlendFunction.SRC,
      uniforms: new Map(Object.entries(inputs)),
      ...options,
    });
    this.Sky = Sky;
    this.inputs = inputs;
    if (isDisplayReferred) {
      this.inputColorSpace = SRGBColorSpace;
    }
  }

  tick(t: number): void {
    this.setUniforms(this.Sky.evaluator.states.at(t));
  }

  protected abstract setUniforms(state: SkyState): void;
}
