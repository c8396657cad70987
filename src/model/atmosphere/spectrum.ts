import { colorOfSpectrum, type Vec3 } from "../../timeline/color.js";
import { clamp } from "../math.js";

/** Light is carried at four wavelengths, which keeps sunset colours that three lose. */
export const WAVELENGTHS_NM = [630, 560, 490, 430] as const;

/** Sunlight above the air, in W/m2/nm, as means of 10 nm from 380 nm (ASTM G173). */
const SUNLIGHT = [
  1.012, 1.147, 1.728, 1.731, 1.689, 1.613, 1.912, 2.035, 2.02, 2.022, 1.934, 1.958, 1.917, 1.83,
  1.869, 1.893, 1.851, 1.85, 1.834, 1.835, 1.815, 1.782, 1.753, 1.697, 1.682, 1.647, 1.605, 1.521,
  1.556, 1.511, 1.474, 1.448, 1.41, 1.368, 1.342, 1.314, 1.283, 1.268, 1.237, 1.208,
];

/**
 * How much of the value at one of the four wavelengths stands for `nm`: the cubic through them,
 * held beyond the eye's reach.
 */
function share(band: number, nm: number): number {
  const at = clamp(nm, 415, 650);
  return WAVELENGTHS_NM.reduce<number>(
    (product, other, i) =>
      i === band ? product : (product * (at - other)) / (WAVELENGTHS_NM[band] - other),
    1,
  );
}

/** Linear sRGB lux for each band of one sun: four columns of three. */
export const RGB_FROM_BANDS: readonly number[] = WAVELENGTHS_NM.flatMap((_, band) =>
  colorOfSpectrum((nm) => SUNLIGHT[(nm - 385) / 10] * share(band, nm)),
);

/** The colour of four band values at `offset`, each a share of one sun. */
export function rgbFromBands(bands: ArrayLike<number>, offset: number, out: Vec3): Vec3 {
  for (let c = 0; c < 3; c++) {
    let sum = 0;
    for (let band = 0; band < 4; band++) {
      sum += RGB_FROM_BANDS[band * 3 + c] * bands[offset + band];
    }
    out[c] = Math.max(0, sum);
  }
  return out;
}

/** A reflectance written as a colour, at one band. */
export function bandOfRgb(rgb: ArrayLike<number>, offset: number, band: number): number {
  const r = rgb[offset];
  const g = rgb[offset + 1];
  const b = rgb[offset + 2];
  return Math.min(
    1,
    band === 0 ? r : band === 1 ? 0.2 * r + 0.8 * g : band === 2 ? 0.45 * g + 0.55 * b : b,
  );
}
