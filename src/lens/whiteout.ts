import { Uniform } from "three";
import shader from "../../shaders/lens/whiteout.glsl";
import type { SkyModel } from "../model/sky-model.js";
import type { SkyState } from "../model/state.js";
import { CH } from "../timeline/layout.js";
import { LensEffect } from "./effect.js";

/** How far a whiteout of 1 overexposes the picture itself. */
const MAX_STOPS = 4;

/**
 * Light that is added evenly. Tone curves are close to logarithmic, so it must run away to reach
 * white.
 */
function flareOf(amount: number): number {
  const GAIN = 0.25;
  const INFINITE_AT = 1.0005;
  const STEEPNESS = 1.5;
  return (GAIN * amount ** 2) / (INFINITE_AT - amount) ** STEEPNESS;
}

const createUniforms = () => ({ whiteGain: new Uniform(1), whiteFlare: new Uniform(0) });

/** Overexposes the frame to white. It works on light, so it goes before tone mapping. */
export class WhiteoutEffect extends LensEffect<ReturnType<typeof createUniforms>> {
  constructor(Sky: SkyModel) {
    super(Sky, "whiteout", shader, createUniforms());
  }

  protected setUniforms({ values }: SkyState): void {
    const amount = values[CH.lens.whiteout];
    this.inputs.whiteGain.value = 2 ** (MAX_STOPS * amount);
    this.inputs.whiteFlare.value = flareOf(amount) / 2 ** values[CH.lens.exposure];
  }
}
