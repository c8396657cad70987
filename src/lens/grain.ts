import { Uniform } from "three";
import shader from "../../shaders/lens/grain.glsl";
import { hash } from "../model/hash.js";
import type { SkyModel } from "../model/sky-model.js";
import type { SkyState } from "../model/state.js";
import { CH } from "../timeline/layout.js";
import { LensEffect } from "./effect.js";

/** In display values, at a grain of 1. */
const AMOUNT = 0.35;
const PATTERNS_PER_S = 1000;

const createUniforms = () => ({ grainAmount: new Uniform(0), grainSeed: new Uniform(0) });

/** Film grain, which is new each millisecond of film time. It goes after tone mapping. */
export class GrainEffect extends LensEffect<ReturnType<typeof createUniforms>> {
  constructor(Sky: SkyModel) {
    super(Sky, "grain", shader, createUniforms(), { isDisplayReferred: true });
  }

  protected setUniforms({ t, values }: SkyState): void {
    const pattern = Math.round(t * PATTERNS_PER_S);
    this.inputs.grainAmount.value = AMOUNT * values[CH.lens.grain];
    // The shift keeps it within a signed int.
    this.inputs.grainSeed.value = hash(pattern + hash(this.Sky.timeline.seed)) >>> 2;
  }
}
