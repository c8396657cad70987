import { Uniform } from "three";
import shader from "../../shaders/lens/whiteout.glsl";
import type { SkyModel } from "../model/sky-model.js";
import type { SkyState } from "../model/state.js";
import { CH } from "../timeline/layout.js";
import { LensEffect } from "./effect.js";

const uniforms = () => ({ whiteGain: new Uniform(1), whiteVeil: new Uniform(0) });

/** Overexposes the frame to white. It works on light, so it goes before tone mapping. */
export class WhiteoutEffect extends LensEffect<ReturnType<typeof uniforms>> {
  constructor(Sky: SkyModel) {
    super(Sky, "whiteout", shader, uniforms());
  }

  protected show({ values }: SkyState): void {
    const amount = values[CH.lens.whiteout];
    this.own.whiteGain.value = 2 ** (4 * amount);
    // Tone curves are close to logarithmic, so the veil must run away for the frame to reach white.
    this.own.whiteVeil.value =
      (0.25 * amount ** 2) / (1.0005 - amount) ** 1.5 / 2 ** values[CH.lens.exposure];
  }
}
