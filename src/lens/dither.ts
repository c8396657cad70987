import {
  LinearSRGBColorSpace,
  SRGBColorSpace,
  Uniform,
  UnsignedByteType,
  type WebGLRenderTarget,
} from "three";
import shader from "../../shaders/lens/dither.glsl";
import type { SkyModel } from "../model/sky-model.js";
import { LensEffect } from "./effect.js";

/** Hides the steps of an 8-bit frame, with a pattern that stands still. It goes last. */
export class DitherEffect extends LensEffect<{
  ditherStep: Uniform<number>;
  ditherDecodes: Uniform<boolean>;
}> {
  constructor(Sky: SkyModel) {
    super(
      Sky,
      "dither",
      shader,
      { ditherStep: new Uniform(1 / 255), ditherDecodes: new Uniform(false) },
      { onDisplay: true },
    );
  }

  protected show(): void {}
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

  aimAt(target: WebGLRenderTarget | null): void {
    const hasBytes = !target || target.texture.type === UnsignedByteType;
    this.own.ditherStep.value = hasBytes ? 1 / 255 : 0;
    // The GPU encodes whatever is written to an sRGB target.
    this.own.ditherDecodes.value = hasBytes && target?.texture.colorSpace === SRGBColorSpace;
  }
}
