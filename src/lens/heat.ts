import { Uniform, Vector4 } from "three";
import shader from "../../shaders/lens/heat.glsl";
import type { SkyModel } from "../model/sky-model.js";
import type { SkyState } from "../model/state.js";
import { CH } from "../timeline/layout.js";
import { labelsOf } from "../timeline/usage.js";
import { LensEffect } from "./effect.js";

/** At strength 1, as a share of the frame's height. */
const REACH = 0.0016;
const RAD_PER_S = [2.3, 3.1, 14.9, 10.7];

const uniforms = () => ({ heatReach: new Uniform(0), heatAngles: new Uniform(new Vector4()) });

/** Heat shimmer. Its name is the timeline's `lens.heat.name`. */
export class HeatEffect extends LensEffect<ReturnType<typeof uniforms>> {
  /** That of the last tick: film time, unless `lens.heat.speed` is written. */
  phase = 0;

  constructor(Sky: SkyModel) {
    super(
      Sky,
      labelsOf(Sky.timeline, "lens.heat.name").find((name) => name !== "heat") ?? "heat",
      shader,
      uniforms(),
    );
  }

  protected show({ t, values }: SkyState): void {
    this.phase = this.Sky.evaluator.travel.heatPhase.at(t);
    this.own.heatReach.value = REACH * values[CH.lens.heat.strength];
    for (let i = 0; i < 4; i++) {
      this.own.heatAngles.value.setComponent(i, (this.phase * RAD_PER_S[i]) % (2 * Math.PI));
    }
  }
}
