import { Color, SRGBColorSpace, Uniform, Vector3 } from "three";
import shader from "../../shaders/lens/grade.glsl";
import type { SkyModel } from "../model/sky-model.js";
import type { SkyState } from "../model/state.js";
import { luminance } from "../timeline/color.js";
import { CH } from "../timeline/layout.js";
import { TONE_MAPPINGS } from "../timeline/lens-channels.js";
import { labelsOf } from "../timeline/usage.js";
import { LensEffect } from "./effect.js";

const LABEL = "lens.toneMapping";
/** What `"agx"` adds to the bare curve, which is made to be graded and looks grey without it. */
const PRINT = { contrast: 1.1, saturation: 1.22 };
/** A white with next to none of one primary would raise that primary without bound. */
const MIN_WHITE = 0.02;

const curveNumber = (name: string): number => (TONE_MAPPINGS as readonly string[]).indexOf(name);

/** Such as `CURVE_AGX_FLAT`, and its number. */
function curveDefine(name: string): [string, string] {
  return [`CURVE_${name.replace("-", "_").toUpperCase()}`, String(curveNumber(name))];
}

const createUniforms = () => ({
  gradeGain: new Uniform(new Vector3(1, 1, 1)),
  gradeLift: new Uniform(new Color(0)),
  gradeContrast: new Uniform(1),
  gradeSaturation: new Uniform(1),
  gradeCurve: new Uniform(0),
});

/** Exposure, white balance, tint, contrast, tone mapping, saturation and lift, in that order. */
export class GradeEffect extends LensEffect<ReturnType<typeof createUniforms>> {
  constructor(Sky: SkyModel) {
    const defines = new Map(labelsOf(Sky.timeline, LABEL).map(curveDefine));
    super(Sky, "grade", shader, createUniforms(), { defines });
    this.outputColorSpace = SRGBColorSpace;
  }

  protected setUniforms({ values, act }: SkyState): void {
    const { lift, contrast, saturation } = CH.lens;
    const { inputs } = this;
    const curve = act.labels[LABEL]!;
    const isPrint = curve === "agx";
    this.#setGain(values);
    inputs.gradeLift.value.fromArray(values, lift).convertLinearToSRGB();
    inputs.gradeCurve.value = curveNumber(curve);
    inputs.gradeContrast.value = values[contrast] * (isPrint ? PRINT.contrast : 1);
    inputs.gradeSaturation.value = values[saturation] * (isPrint ? PRINT.saturation : 1);
  }

  /** White balance keeps the luminance of a grey. */
  #setGain(values: Float64Array): void {
    const { exposure, whiteBalance, tint } = CH.lens;
    const gain = this.inputs.gradeGain.value;
    for (let c = 0; c < 3; c++) {
      gain.setComponent(c, 1 / Math.max(values[whiteBalance + c], MIN_WHITE));
    }
    const scale = 2 ** values[exposure] / luminance(gain.x, gain.y, gain.z);
    for (let c = 0; c < 3; c++) {
      gain.setComponent(c, gain.getComponent(c) * scale * values[tint + c]);
    }
  }
}
