import { MEDIUM, type Medium } from "../model/atmosphere/medium.js";
import { CH } from "../timeline/layout.js";
import type { Part, RigContext } from "./part.js";

const M_PER_KM = 1000;

/** Red and green are the first two of the medium's bands, and blue lies between the last two. */
function copyBands(to: Float32Array, medium: Medium, offset: number, scale: number): void {
  to[0] = scale * medium[offset];
  to[1] = scale * medium[offset + 1];
  to[2] = (scale * (medium[offset + 2] + medium[offset + 3])) / 2;
}

/** Copies into the frame how much the physical atmosphere dims a far surface. */
export function createAerialPerspective({ evaluator, frame, shown }: RigContext): Part {
  const { rayleighExtinctionPerM, mieExtinctionPerM } = frame.atmosphere;
  return {
    tick({ state }) {
      const physical = shown.air ? state.values[CH.sky.physical] : 0;
      if (physical === 0) {
        rayleighExtinctionPerM.fill(0);
        mieExtinctionPerM.fill(0);
        return;
      }
      const { medium } = evaluator.states.atmosphereOf(state);
      copyBands(rayleighExtinctionPerM, medium, MEDIUM.rayleighScattering, physical / M_PER_KM);
      copyBands(mieExtinctionPerM, medium, MEDIUM.mieExtinction, physical / M_PER_KM);
    },
  };
}
