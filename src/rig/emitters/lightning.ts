import { Uniform, Vector3, Vector4 } from "three";
import fragmentShader from "../../../shaders/emitters/bolt.frag.glsl";
import vertexShader from "../../../shaders/emitters/bolt.vert.glsl";
import { Lightning } from "../../model/lightning.js";
import { CH } from "../../timeline/layout.js";
import { slotOf } from "../frame.js";
import type { Part, Stagecraft } from "../part.js";
import { CORNERS, createDrawable, disposeDrawable } from "./drawable.js";

const PLACE = slotOf("skyFlashPlace");
const LIGHT = slotOf("skyFlashLight");
/** A strike's irradiance on the ground at its brightest. */
const FLASH = [1.5, 1.65, 2.3];
const defines = { CHANNELS: 15, SEGMENTS: 96 };

/**
 * Draws the bolt, and tells the frame where its light is. It runs before the clouds, which that
 * light falls on.
 */
export function createLightning({ evaluator, frame, root, shown }: Stagecraft): Part {
  if (evaluator.travel.lightning.at(evaluator.timeline.duration) === 0) {
    return { dispose() {} };
  }
  const lightning = new Lightning(evaluator);
  const uniforms = { cloud: new Uniform(new Vector3()), strike: new Uniform(new Vector4()) };
  const bolt = createDrawable("Sky_lightning", { vertexShader, fragmentShader, uniforms, defines });
  bolt.renderOrder = -2000;
  root.add(bolt);
  return {
    tick({ state: { t, values } }) {
      lightning.set(t);
      const { foot, bits, age } = lightning;
      const brightness = shown.clouds ? lightning.brightness : 0;
      const base = values[CH.clouds.height];
      uniforms.cloud.value.set(foot[0], base, foot[2]);
      uniforms.strike.value.set(brightness, age, bits, 0);
      bolt.geometry.setDrawRange(
        0,
        brightness > 0 ? CORNERS * defines.CHANNELS * defines.SEGMENTS : 0,
      );
      frame.setTriple(PLACE, foot, 0, brightness > 0 ? 1 : 0);
      frame.data[PLACE + 1] = base + 0.1 * values[CH.clouds.thickness];
      frame.setTriple(LIGHT, FLASH, 0, brightness);
    },
    dispose: () => disposeDrawable(bolt),
  };
}
