import { fraction, label, number, speed } from "./spec.js";

export const LENS_CHANNELS = {
  exposure: number("Stops by which the whole frame is brightened.", 0, -16, 16),
  toneMapping: label("The curve from light to display.", "agx", ["agx", "aces", "neutral", "none"]),
  whiteout: fraction("1 is a white frame.", 0),
  heat: {
    name: label("The name of the shimmer effect.", "heat"),
    strength: number("Heat shimmer: 1 is the air over a road.", 0, 0, 10),
    speed: speed("Its phase is the integral of this, so at 1 the phase is film time.", 1, 0, 100),
  },
  bloom: {
    intensity: number("How much bright light spills.", 0.3, 0, 10),
  },
};
