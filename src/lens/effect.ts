import { BlendFunction, Effect, type EffectAttribute } from "postprocessing";
import { SRGBColorSpace, type Uniform } from "three";
import type { SkyModel } from "../model/sky-model.js";
import type { SkyState } from "../model/state.js";

interface Traits {
  /** Whether it works on the display's sRGB values, after tone mapping. */
  onDisplay?: boolean;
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
  protected readonly own: Uniforms;

  protected constructor(
    Sky: SkyModel,
    name: string,
    shader: string,
    uniforms: Uniforms,
    { onDisplay, ...traits }: Traits = {},
  ) {
    super(name, shader, {
      blendFunction: BlendFunction.SRC,
      uniforms: new Map(Object.entries(uniforms)),
      ...traits,
    });
    this.Sky = Sky;
    this.own = uniforms;
    if (onDisplay) {
      this.inputColorSpace = SRGBColorSpace;
    }
  }

  tick(t: number): void {
    this.show(this.Sky.evaluator.states.at(t));
  }

  protected abstract show(state: SkyState): void;
}
