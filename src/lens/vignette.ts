import { Uniform } from "three";
import shader from "../../shaders/lens/vignette.glsl";
import type { SkyModel } from "../model/sky-model.js";
import type { SkyState } from "../model/state.js";
import { CH } from "../timeline/layout.js";
import { LensEffect } from "./effect.js";

const DARKEST_STOPS = 3;

/** Darkens the corners. It works on light, so it goes before tone mapping. */
export class VignetteEffect extends LensEffect<{ cornerStops: Uniform<number> }> {
  constructor(Sky: SkyModel) {
    super(Sky, "vignette", shader, { cornerStops: new Uniform(0) });
  }

  protected setUniforms({ values }: SkyState): void {
    this.inputs.cornerStops.value = DARKEST_STOPS * values[CH.lens.vignette];
  }
}
