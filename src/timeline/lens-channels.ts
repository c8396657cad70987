import { color, fraction, label, number, share, speed, tint } from "./spec.js";

export const TONE_MAPPINGS = ["agx", "agx-flat", "aces", "neutral", "none"] as const;

export const LENS_CHANNELS = {
  exposure: number("Stops by which the whole frame is brightened.", 0, -16, 16),
  toneMapping: label(
    "The curve from light to display. " +
      `"agx" has the contrast and colour of a print; "agx-flat" is three's own.`,
    "agx",
    TONE_MAPPINGS,
  ),
  contrast: number("Steepens the picture about middle grey.", 1, 0.25, 4),
  saturation: number("0 is black and white.", 1, 0, 4),
  whiteBalance: color(
    `The colour of light that shows as white. "3200K" cools the frame and "9000K" warms it.`,
    [1, 1, 1],
  ),
  tint: tint("Multiplies the light, as a filter on the lens does.", [1, 1, 1]),
  lift: share("The colour that black prints as.", [0, 0, 0]),
  whiteout: fraction("1 is a white frame. The darks are the first to come back.", 0),
  heat: {
    name: label("The name of the shimmer effect.", "heat"),
    strength: number("Heat shimmer: 1 is the air over a road.", 0, 0, 10),
    speed: speed("Its phase is the integral of this, so at 1 the phase is film time.", 1, 0, 100),
  },
  bloom: {
    intensity: number("How much bright light spills.", 0.3, 0, 10),
    threshold: number(
      "The brightness, after exposure, at which light begins to spill.",
      1,
      0,
      1000,
    ),
    radius: fraction("0 keeps the spill close, and 1 spreads it over the frame.", 0.5),
  },
  focus: {
    distance: number("Metres to what is sharp.", 10, 0.01, 1e6),
    aperture: number(
      "Depth of field: millimetres across the lens's opening. " +
        "A 50 mm lens at f/2 has 25, and 0 is sharp everywhere.",
      0,
      0,
      100_000,
    ),
  },
  vignette: fraction("How far the corners darken.", 0),
  grain: fraction("Film grain: 0.2 is a fine stock.", 0),
  lut: {
    file: label("A .cube file, relative to the timeline. It is given the display's sRGB values."),
    amount: fraction("How much of the LUT's result shows.", 1),
  },
};
