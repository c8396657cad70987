import { Uniform, Vector4 } from "three";
import shader from "../../shaders/lens/heat.glsl";
import type { SkyModel } from "../model/sky-model.js";
import type { SkyState } from "../model/state.js";
import { CH } from "../timeline/layout.js";
import { labelsOf } from "../timeline/usage.js";
import { LensEffect } from "./effect.js";

/** At a strength of 1, as a share of the frame's height. */
const AMPLITUDE = 0.0016;
const WAVE_RAD_PER_S = [2.3, 3.1, 14.9, 10.7];

const createUniforms = () => ({
  heatAmplitude: new Uniform(0),
  heatPhases: new Uniform(new Vector4()),
});

/** Heat shimmer. Its name is the timeline's `lens.heat.name`. */
export class HeatEffect extends LensEffect<ReturnType<typeof createUniforms>> {
  /** That of the last tick: film time, unless `lens.heat.speed` is written. */
  phase = 0;

  constructor(Sky: SkyModel) {
    const writtenName = labelsOf(Sky.timeline, "lens.heat.name").find((name) => name !== "heat");
    super(Sky, writtenName ?? "heat", shader, createUniforms());
  }

  protected setUniforms({ t, values }: SkyState): void {
    this.phase = this.Sky.evaluator.travel.heatPhase.at(t);
    this.inputs.heatAmplitude.value = AMPLITUDE * values[CH.lens.heat.strength];
    for (let i = 0; i < WAVE_RAD_PER_S.length; i++) {
      this.inputs.heatPhases.value.setComponent(
        i,
        (this.phase * WAVE_RAD_PER_S[i]) % (2 * Math.PI),
      );
    }
  }
}
