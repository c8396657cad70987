import { colorOfSpectrum, type Vec3 } from "../../timeline/color.js";
import { clamp } from "../math.js";

/** Light is carried at four wavelengths, which keeps sunset colours that three lose. */
export const WAVELENGTHS_NM = [630, 560, 490, 430] as const;

/**
 * Sunlight above the atmosphere, in W/m2/nm, as means over 10 nm about 385, 395 and so on (ASTM
 * G173).
 */
const SUNLIGHT = [
  1.012, 1.147, 1.728, 1.731, 1.689, 1.613, 1.912, 2.035, 2.02, 2.022, 1.934, 1.958, 1.917, 1.83,
  1.869, 1.893, 1.851, 1.85, 1.834, 1.835, 1.815, 1.782, 1.753, 1.697, 1.682, 1.647, 1.605, 1.521,
  1.556, 1.511, 1.474, 1.448, 1.41, 1.368, 1.342, 1.314, 1.283, 1.268, 1.237, 1.208,
];

/** The weight of one band at `nm`, in the cubic through all four: Lagrange's basis polynomial. */
function weightOfBand(band: number, nm: number): number {
  // Beyond these the eye sees little, and a spectrum is held at its last value.
  const SHORTEST_NM = 415;
  const LONGEST_NM = 650;

  const heldNm = clamp(nm, SHORTEST_NM, LONGEST_NM);
  let weight = 1;
  for (const otherNm of WAVELENGTHS_NM.toSpliced(band, 1)) {
    weight = (weight * (heldNm - otherNm)) / (WAVELENGTHS_NM[band] - otherNm);
  }
  return weight;
}

/** Linear sRGB lux for each band of one sun: four columns of three. */
export const RGB_FROM_BANDS: readonly number[] = WAVELENGTHS_NM.flatMap((_, band) =>
  colorOfSpectrum((nm) => SUNLIGHT[(nm - 385) / 10] * weightOfBand(band, nm)),
);

/** The colour of four band values, each a share of one sun. */
export function rgbFromBands(bands: ArrayLike<number>, out: Vec3): Vec3 {
  for (let c = 0; c < 3; c++) {
    let sum = 0;
    for (let band = 0; band < 4; band++) {
      sum += RGB_FROM_BANDS[band * 3 + c] * bands[band];
    }
    out[c] = Math.max(0, sum);
  }
  return out;
}

/** A reflectance written as a colour, at one band. The middle bands lie between two primaries. */
export function bandOfRgb(rgb: ArrayLike<number>, offset: number, band: number): number {
  const r = rgb[offset];
  const g = rgb[offset + 1];
  const b = rgb[offset + 2];
  let reflectance = b;
  if (band === 0) {
    reflectance = r;
  } else if (band === 1) {
    reflectance = 0.2 * r + 0.8 * g;
  } else if (band === 2) {
    reflectance = 0.45 * g + 0.55 * b;
  }
  return Math.min(1, reflectance);
}
