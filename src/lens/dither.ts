import { LinearSRGBColorSpace, SRGBColorSpace, Uniform, UnsignedByteType } from "three";
import shader from "../../shaders/lens/dither.glsl";
import type { Target } from "../backend/backend.js";
import type { SkyModel } from "../model/sky-model.js";
import { LensEffect } from "./effect.js";

const BYTE_STEP = 1 / 255;

const createUniforms = () => ({
  ditherStep: new Uniform(BYTE_STEP),
  ditherDecodes: new Uniform(false),
});

/** Hides the steps of an 8-bit frame, with a pattern that stands still. It goes last. */
export class DitherEffect extends LensEffect<ReturnType<typeof createUniforms>> {
  constructor(Sky: SkyModel) {
    super(Sky, "dither", shader, createUniforms(), { isDisplayReferred: true });
  }

  protected setUniforms(): void {}
}

/**
 * The dither that ends the ready chain. It hands on the display's values as they are, where a pass
 * would decode and encode them again.
 */
export class FinalDither extends DitherEffect {
  constructor(Sky: SkyModel) {
    super(Sky);
    this.outputColorSpace = LinearSRGBColorSpace;
  }

  /** `null` is the canvas. */
  setTarget(target: Target | null): void {
    const hasBytes = !target || target.texture.type === UnsignedByteType;
    this.inputs.ditherStep.value = hasBytes ? BYTE_STEP : 0;
    // The GPU encodes whatever is written to an sRGB target.
    this.inputs.ditherDecodes.value = hasBytes && target?.texture.colorSpace === SRGBColorSpace;
  }
}
