import { counted } from "../format.js";
import { drawnBy, type Picture, type GateProblem } from "./gate.js";
import { countPixels, luminanceAt } from "./pixels.js";

export const countNotFinite = (frame: Picture): number =>
  countPixels(frame, (pixel) => !Number.isFinite(luminanceAt(frame, pixel)));

export function checkFinite(count: number, objectName: string | undefined): GateProblem[] {
  if (count === 0) {
    return [];
  }
  const pixels = counted(count, "pixel");
  return [
    {
      gate: "not_finite",
      severity: "error",
      message: `The linear frame has NaN or infinity in ${pixels}${drawnBy(objectName)}.`,
      remedy:
        "Look for a division by zero, a normal of no length, " +
        "pow or sqrt of a negative number, or light above 65,504.",
    },
  ];
}
