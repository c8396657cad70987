import { DERIVED } from "../model/state.js";
import { CH } from "../timeline/layout.js";
import type { Part, RigContext } from "./part.js";
import { copyVec3 } from "./uniforms.js";

/** Copies the timeline's height fog into the frame. */
export function createAir({ frame, shown }: RigContext): Part {
  const { air } = frame;
  return {
    tick({ state: { values } }) {
      copyVec3(air.color, values, CH.air.color);
      copyVec3(
        air.keyScatter,
        values,
        CH.key.color,
        values[CH.key.intensity] * values[CH.air.keyScatter],
      );
      air.colorWeight = values[DERIVED.airColorWritten];
      air.extinctionPerM = shown.air ? values[CH.air.extinction] : 0;
      air.falloffPerM = values[CH.air.heightFalloff];
      air.startM = values[CH.air.start];
      air.skyDistanceM = values[CH.air.skyDistance];
    },
  };
}
