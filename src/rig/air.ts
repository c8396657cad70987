import { MEDIUM } from "../model/atmosphere/medium.js";
import { DERIVED } from "../model/state.js";
import { CH } from "../timeline/layout.js";
import { usesChannel } from "../timeline/usage.js";
import { slotOf } from "./frame.js";
import type { Part, Stagecraft } from "./part.js";
import type { Patcher } from "./patch/patcher.js";

const COLOR = slotOf("skyAirColor");
const COLOR_WRITTEN = slotOf("skyAirColorWritten");
const EXTINCTION = slotOf("skyExtinction");
const HEIGHT_FALLOFF = slotOf("skyHeightFalloff");
const START = slotOf("skyAirStart");
const SKY_DISTANCE = slotOf("skyDistance");
const GLOW = slotOf("skyAirGlow");
const GAS = slotOf("skyGasExtinction");
const HAZE = slotOf("skyHazeExtinction");

/** The air's values in the frame, and the patch that takes them to the host's materials. */
export function createAir(
  { evaluator, frame, scene, root, shown }: Stagecraft,
  patcher: Patcher,
): Part {
  const { data } = frame;
  const isClouded =
    usesChannel(evaluator.timeline, "clouds.coverage") ||
    usesChannel(evaluator.timeline, "clouds.lightning");
  return {
    tick({ state }) {
      const { values } = state;
      const { air, key } = CH;
      frame.setTriple(COLOR, values, air.color);
      frame.setTriple(GLOW, values, key.color, values[key.intensity] * values[air.keyScatter]);
      data[COLOR_WRITTEN] = values[DERIVED.airColorWritten];
      data[EXTINCTION] = shown.air ? values[air.extinction] : 0;
      data[HEIGHT_FALLOFF] = values[air.heightFalloff];
      data[START] = values[air.start];
      data[SKY_DISTANCE] = values[air.skyDistance];

      const perMetre = shown.air ? values[CH.sky.physical] / 1000 : 0;
      const medium = perMetre > 0 ? evaluator.states.atmosphereOf(state).medium : undefined;
      for (let c = 0; c < 3; c++) {
        // Red and green are the first two bands, and blue lies between the last two.
        const next = c === 2 ? 3 : c;
        data[GAS + c] = medium
          ? (perMetre *
              (medium[MEDIUM.rayleighScattering + c] + medium[MEDIUM.rayleighScattering + next])) /
            2
          : 0;
        data[HAZE + c] = medium
          ? (perMetre * (medium[MEDIUM.mieExtinction + c] + medium[MEDIUM.mieExtinction + next])) /
            2
          : 0;
      }
    },
    beforeDraw(_camera, depth) {
      if (depth === 0) {
        patcher.walk(scene, root, isClouded);
      }
    },
    dispose() {},
  };
}
