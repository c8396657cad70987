import { quote } from "./errors.js";

export type Vec3 = [number, number, number];

/** `"#rrggbb"` or `"#rgb"` (sRGB), `"5600K"`, or `[r, g, b]` (linear). */
export type ColorInput = string | readonly [number, number, number];

const linearFromSrgb = (v: number): number =>
  v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4;

export const luminance = (r: number, g: number, b: number): number =>
  0.2126 * r + 0.7152 * g + 0.0722 * b;

/** A Gaussian with a different width on each side of its peak. */
const gaussian = (nm: number, peak: number, below: number, above: number): number =>
  Math.exp(-0.5 * ((nm - peak) / (nm < peak ? below : above)) ** 2);

/**
 * Linear sRGB of a spectrum given per nanometre, scaled so that luminance is in lumens for watts.
 * The eye's response is the fit of Wyman, Sloan and Shirley (2013) to CIE 1931.
 */
export function colorOfSpectrum(powerAt: (nm: number) => number): Vec3 {
  const LUMENS_PER_WATT = 683;
  const SPECTRUM_STEP_NM = 10;

  let x = 0;
  let y = 0;
  let z = 0;
  for (let nm = 385; nm < 780; nm += SPECTRUM_STEP_NM) {
    const power = powerAt(nm) * SPECTRUM_STEP_NM * LUMENS_PER_WATT;
    x +=
      power *
      (1.056 * gaussian(nm, 599.8, 37.9, 31) +
        0.362 * gaussian(nm, 442, 16, 26.7) -
        0.065 * gaussian(nm, 501.1, 20.4, 26.2));
    y +=
      power * (0.821 * gaussian(nm, 568.8, 46.9, 40.5) + 0.286 * gaussian(nm, 530.9, 16.3, 31.1));
    z += power * (1.217 * gaussian(nm, 437, 11.8, 36) + 0.681 * gaussian(nm, 459, 26, 13.8));
  }
  // CIE XYZ to linear sRGB.
  return [
    3.2406 * x - 1.5372 * y - 0.4986 * z,
    -0.9689 * x + 1.8758 * y + 0.0415 * z,
    0.0557 * x - 0.204 * y + 1.057 * z,
  ];
}

/** A black body's colour, with its largest component 1. */
export function colorOfKelvin(kelvin: number): Vec3 {
  // The second radiation constant of Planck's law, hc / k.
  const PLANCK_C2_NM_K = 1.438777e7;

  const planck = (nm: number): number =>
    (nm / 550) ** -5 / Math.expm1(PLANCK_C2_NM_K / (nm * kelvin));
  const rgb = colorOfSpectrum(planck);
  const largest = Math.max(...rgb);
  return rgb.map((v) => Math.max(0, v / largest)) as Vec3;
}

/** A share may pass 1, to cheat. Past this it was meant as a byte. */
export const MAX_SHARE = 10;
/** A colour that multiplies a light may carry some of its strength. */
export const MAX_TINT = 100;
const MAX_RADIANCE = 10_000;

function describeBytes(components: number[]): string {
  if (!components.every((v) => v >= 0 && v <= 255)) {
    return "";
  }
  const digits = components.map((v) => Math.round(v).toString(16).padStart(2, "0"));
  return ` If they are bytes, write "#${digits.join("")}".`;
}

/** Any written colour as a linear triple. Throws a RangeError. */
export function parseColor(written: unknown, max = MAX_RADIANCE): Vec3 {
  const MIN_KELVIN = 800;
  const MAX_KELVIN = 40_000;

  if (
    Array.isArray(written) &&
    written.length === 3 &&
    written.every((v) => typeof v === "number")
  ) {
    if (written.every((v) => v >= 0 && v <= max)) {
      return [written[0], written[1], written[2]];
    }
    throw new RangeError(
      `${quote(written)} is out of range. This colour's components ` +
        `run from 0 to ${max}, and 1 is white.` +
        describeBytes(written),
    );
  }
  const text = typeof written === "string" ? written.trim() : "";
  if (/^#([\da-f]{3}){1,2}$/i.test(text)) {
    const digits = text.length === 4 ? text.replace(/\w/g, "$&$&") : text;
    const bytes = [1, 3, 5].map((at) => parseInt(digits.slice(at, at + 2), 16));
    return bytes.map((byte) => linearFromSrgb(byte / 255)) as Vec3;
  }
  if (/^\d+(\.\d+)?\s*K$/i.test(text)) {
    const kelvin = parseFloat(text);
    if (kelvin >= MIN_KELVIN && kelvin <= MAX_KELVIN) {
      return colorOfKelvin(kelvin);
    }
    throw new RangeError(
      `${quote(written)} is out of range. ` +
        `A colour temperature runs from ${MIN_KELVIN}K to ${MAX_KELVIN}K.`,
    );
  }
  throw new RangeError(
    `${quote(written)} is not a colour. ` +
      `Write "#rrggbb", a temperature such as "5600K", or linear [r, g, b].`,
  );
}
