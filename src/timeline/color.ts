import { quote } from "./errors.js";

export type Vec3 = [number, number, number];

/** `"#rrggbb"` or `"#rgb"` (sRGB), `"5600K"`, or `[r, g, b]` (linear). */
export type ColorInput = string | readonly [number, number, number];

const MAX_COMPONENT = 10_000;

const linearFromSrgb = (v: number): number =>
  v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4;

export const luminance = (r: number, g: number, b: number): number =>
  0.2126 * r + 0.7152 * g + 0.0722 * b;

const lobe = (nm: number, peak: number, below: number, above: number): number =>
  Math.exp(-0.5 * ((nm - peak) / (nm < peak ? below : above)) ** 2);

/**
 * Linear sRGB of a spectrum given per nanometre, scaled so that luminance is in lumens for watts.
 * The eye's response is the fit of Wyman, Sloan and Shirley (2013) to CIE 1931.
 */
export function colorOfSpectrum(powerAt: (nm: number) => number): Vec3 {
  let x = 0;
  let y = 0;
  let z = 0;
  for (let nm = 385; nm < 780; nm += 10) {
    const power = powerAt(nm) * 10 * 683;
    x +=
      power *
      (1.056 * lobe(nm, 599.8, 37.9, 31) +
        0.362 * lobe(nm, 442, 16, 26.7) -
        0.065 * lobe(nm, 501.1, 20.4, 26.2));
    y += power * (0.821 * lobe(nm, 568.8, 46.9, 40.5) + 0.286 * lobe(nm, 530.9, 16.3, 31.1));
    z += power * (1.217 * lobe(nm, 437, 11.8, 36) + 0.681 * lobe(nm, 459, 26, 13.8));
  }
  return [
    3.2406 * x - 1.5372 * y - 0.4986 * z,
    -0.9689 * x + 1.8758 * y + 0.0415 * z,
    0.0557 * x - 0.204 * y + 1.057 * z,
  ];
}

/** A black body's colour, with its largest component 1. */
export function colorOfKelvin(kelvin: number): Vec3 {
  const rgb = colorOfSpectrum((nm) => (nm / 550) ** -5 / Math.expm1(1.438777e7 / (nm * kelvin)));
  const largest = Math.max(...rgb);
  return rgb.map((v) => Math.max(0, v / largest)) as Vec3;
}

/** Any written colour as a linear triple. Throws a RangeError. */
export function parseColor(written: unknown): Vec3 {
  if (
    Array.isArray(written) &&
    written.length === 3 &&
    written.every((v) => typeof v === "number")
  ) {
    if (written.every((v) => v >= 0 && v <= MAX_COMPONENT)) {
      return [written[0], written[1], written[2]];
    }
    throw new RangeError(
      `${quote(written)} is out of range. A colour's components run from 0 to ${MAX_COMPONENT}.`,
    );
  }
  const text = typeof written === "string" ? written.trim() : "";
  if (/^#([\da-f]{3}){1,2}$/i.test(text)) {
    const digits = text.length === 4 ? text.replace(/\w/g, "$&$&") : text;
    return [1, 3, 5].map((at) =>
      linearFromSrgb(parseInt(digits.slice(at, at + 2), 16) / 255),
    ) as Vec3;
  }
  if (/^\d+(\.\d+)?\s*K$/i.test(text)) {
    const kelvin = parseFloat(text);
    if (kelvin >= 800 && kelvin <= 40_000) {
      return colorOfKelvin(kelvin);
    }
    throw new RangeError(
      `${quote(written)} is out of range. A colour temperature runs from 800K to 40000K.`,
    );
  }
  throw new RangeError(
    `${quote(written)} is not a colour. Write "#rrggbb", a temperature such as "5600K", or linear [r, g, b].`,
  );
}
