import { Uniform } from "three";
import shader from "../../shaders/lens/grain.glsl";
import { hash } from "../model/hash.js";
import type { SkyModel } from "../model/sky-model.js";
import type { SkyState } from "../model/state.js";
import { CH } from "../timeline/layout.js";
import { LensEffect } from "./effect.js";

const DEPTH = 0.35;

/** Film grain, which is new each millisecond of film time. It goes after tone mapping. */
export class GrainEffect extends LensEffect<{
  grainDepth: Uniform<number>;
  grainSeed: Uniform<number>;
}> {
  constructor(Sky: SkyModel) {
    super(
      Sky,
      "grain",
      shader,
      { grainDepth: new Uniform(0), grainSeed: new Uniform(0) },
      { onDisplay: true },
    );
  }

  protected show({ t, values }: SkyState): void {
    this.own.grainDepth.value = DEPTH * values[CH.lens.grain];
    this.own.grainSeed.value = hash(Math.round(t * 1000) + hash(this.Sky.timeline.seed)) >>> 2;
  }
}
