import { Color, SRGBColorSpace, Uniform, Vector3 } from "three";
import shader from "../../shaders/lens/grade.glsl";
import type { SkyModel } from "../model/sky-model.js";
import type { SkyState } from "../model/state.js";
import { luminance } from "../timeline/color.js";
import { CH } from "../timeline/layout.js";
import { TONE_MAPPINGS } from "../timeline/lens-channels.js";
import { labelsOf } from "../timeline/usage.js";
import { LensEffect } from "./effect.js";

/** What `"agx"` adds to the bare curve, which is made to be graded and looks grey without it. */
const PRINT = { contrast: 1.1, saturation: 1.22 };
/** A white with next to none of one primary would raise that primary without bound. */
const LEAST_WHITE = 0.02;

const uniforms = () => ({
  gradeGain: new Uniform(new Vector3(1, 1, 1)),
  gradeLift: new Uniform(new Color(0)),
  gradeContrast: new Uniform(1),
  gradeSaturation: new Uniform(1),
  gradeCurve: new Uniform(0),
});

/** Exposure, white balance, tint, contrast, tone mapping, saturation and lift, in that order. */
export class GradeEffect extends LensEffect<ReturnType<typeof uniforms>> {
  constructor(Sky: SkyModel) {
    const curves = labelsOf(Sky.timeline, "lens.toneMapping").map((name): [string, string] => [
      `HAS_${name.split("-")[0].toUpperCase()}`,
      "1",
    ]);
    super(Sky, "grade", shader, uniforms(), { defines: new Map(curves) });
    this.outputColorSpace = SRGBColorSpace;
  }

  protected show({ values, act }: SkyState): void {
    const { exposure, whiteBalance, tint, lift, contrast, saturation } = CH.lens;
    const { own } = this;
    const gain = own.gradeGain.value;
    for (let c = 0; c < 3; c++) {
      gain.setComponent(c, 1 / Math.max(values[whiteBalance + c], LEAST_WHITE));
    }
    const scale = 2 ** values[exposure] / luminance(gain.x, gain.y, gain.z);
    for (let c = 0; c < 3; c++) {
      gain.setComponent(c, gain.getComponent(c) * scale * values[tint + c]);
    }
    own.gradeLift.value.fromArray(values, lift).convertLinearToSRGB();
    own.gradeCurve.value = (TONE_MAPPINGS as readonly string[]).indexOf(
      act.labels["lens.toneMapping"]!,
    );
    const isPrint = own.gradeCurve.value === 0;
    own.gradeContrast.value = values[contrast] * (isPrint ? PRINT.contrast : 1);
    own.gradeSaturation.value = values[saturation] * (isPrint ? PRINT.saturation : 1);
  }
}
