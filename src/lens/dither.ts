import { LinearSRGBColorSpace, SRGBColorSpace, Uniform, UnsignedByteType } from "three";
import shader from "../../shaders/lens/dither.glsl";
import type { Target } from "../backend/backend.js";
import type { Sky } from "../rig/sky.js";
import { LensEffect } from "./effect.js";

const BYTE_STEP = 1 / 255;

const createUniforms = () => ({
  ditherStep: new Uniform(BYTE_STEP),
  ditherDecodes: new Uniform(false),
  ditherIsOpaque: new Uniform(false),
});

/**
 * Hides the steps of an 8-bit frame, with a pattern that stands still, and makes a frame with a sky
 * opaque. It goes last.
 */
export class DitherEffect extends LensEffect<ReturnType<typeof createUniforms>> {
  readonly #shown: Sky["shown"];

  constructor(Sky: Sky) {
    super(Sky, "dither", shader, createUniforms(), { isDisplayReferred: true });
    this.#shown = Sky.shown;
  }

  protected setUniforms(): void {
    this.inputs.ditherIsOpaque.value = this.#shown.dome;
  }
}

/**
 * The dither that ends the ready chain. It hands on the display's values as they are, where a pass
 * would decode and encode them again.
 */
export class FinalDither extends DitherEffect {
  constructor(Sky: Sky) {
    super(Sky);
    this.outputColorSpace = LinearSRGBColorSpace;
  }

  /** Call it after `tick`. `null` is the canvas, and any other target keeps the light's alpha. */
  setTarget(target: Target | null): void {
    const hasBytes = !target || target.texture.type === UnsignedByteType;
    this.inputs.ditherStep.value = hasBytes ? BYTE_STEP : 0;
    this.inputs.ditherIsOpaque.value &&= !target;
    // The GPU encodes whatever is written to an sRGB target.
    this.inputs.ditherDecodes.value = hasBytes && target?.texture.colorSpace === SRGBColorSpace;
  }
}
