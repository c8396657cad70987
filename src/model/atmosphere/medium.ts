import { CH } from "../../timeline/layout.js";
import {
  ATMOSPHERE_HEIGHT_KM,
  CHAPMAN_FIT_A,
  CHAPMAN_FIT_B,
  CHAPMAN_FIT_C,
  MIE_SCALE_HEIGHT_KM,
  OZONE_BASE_KM,
  OZONE_TOP_KM,
  PENUMBRA_RAD,
  PLANET_RADIUS_KM,
  RAYLEIGH_SCALE_HEIGHT_KM,
  SHELL_BLUR_KM,
} from "./constants.js";
import { bandOfRgb, WAVELENGTHS_NM } from "./spectrum.js";

/** Sea-level Rayleigh optical depth (Hansen and Travis, 1974). */
const GAS_DEPTH = WAVELENGTHS_NM.map(
  (nm) =>
    0.008569 * (nm / 1000) ** -4 * (1 + 0.0113 * (nm / 1000) ** -2 + 0.00013 * (nm / 1000) ** -4),
);
/**
 * Optical depth of one Dobson unit: 2.687e20 molecules a square metre times the Chappuis
 * cross-section.
 */
const OZONE_DEPTH = [3.47e-25, 3.91e-25, 0.82e-25, 0.068e-25].map(
  (squareMetres) => squareMetres * 2.687e20,
);

/**
 * Where each group of four band values lies in a medium. Coefficients are per kilometre, at the
 * densest height.
 */
export const MEDIUM = {
  rayleighScattering: 0,
  mieExtinction: 4,
  mieScattering: 8,
  ozoneAbsorption: 12,
  mieAnisotropy: 16,
  groundAlbedo: 20,
  length: 24,
} as const;

export type Medium = Float64Array;

/** The air that a state's channels describe, with `haze` given apart. */
export function writeMedium(values: Float64Array, haze: number, out: Medium): Medium {
  for (let band = 0; band < 4; band++) {
    const nm = WAVELENGTHS_NM[band];
    const extinction = (haze * (nm / 550) ** -values[CH.sky.hazeExponent]) / MIE_SCALE_HEIGHT_KM;
    out[MEDIUM.rayleighScattering + band] =
      (values[CH.sky.gas] * GAS_DEPTH[band]) / RAYLEIGH_SCALE_HEIGHT_KM;
    out[MEDIUM.mieExtinction + band] = extinction;
    out[MEDIUM.mieScattering + band] = extinction * bandOfRgb(values, CH.sky.hazeColor, band);
    out[MEDIUM.ozoneAbsorption + band] =
      (values[CH.sky.ozone] * OZONE_DEPTH[band]) / (OZONE_TOP_KM - OZONE_BASE_KM);
    out[MEDIUM.mieAnisotropy + band] = Math.min(
      0.92,
      values[CH.sky.hazeForward] + (values[CH.sky.hazeDispersion] * (530 - nm)) / 200,
    );
    out[MEDIUM.groundAlbedo + band] = bandOfRgb(values, CH.sky.groundAlbedo, band);
  }
  return out;
}

/**
 * Kilometres of ground-level air on a rising ray through an exponential atmosphere: Chapman's
 * function, by a fit to erfcx.
 */
function risingColumn(radius: number, mu: number, scaleHeight: number): number {
  const half = radius / (2 * scaleHeight);
  const y = Math.sqrt(Math.PI * half) * mu;
  return (
    (scaleHeight *
      Math.exp((PLANET_RADIUS_KM - radius) / scaleHeight) *
      Math.sqrt(Math.PI * half) *
      CHAPMAN_FIT_A) /
    (CHAPMAN_FIT_B * y + Math.sqrt(y * y + CHAPMAN_FIT_C))
  );
}

function column(radius: number, mu: number, lowest: number, scaleHeight: number): number {
  return mu >= 0
    ? risingColumn(radius, mu, scaleHeight)
    : 2 * risingColumn(lowest, 0, scaleHeight) - risingColumn(radius, -mu, scaleHeight);
}

/** Kilometres that a ray spends inside the sphere `height` above the ground. */
function lengthBelow(radius: number, mu: number, height: number): number {
  const squared = Math.max(0, (PLANET_RADIUS_KM + height) ** 2 - radius * radius * (1 - mu * mu));
  // Seen from above, the sphere's edge is blurred over a few kilometres. A sharp one would put
  // steps in twilight.
  const half =
    squared /
    Math.sqrt(
      squared +
        2 *
          PLANET_RADIUS_KM *
          Math.min(SHELL_BLUR_KM, Math.max(1e-9, radius - PLANET_RADIUS_KM - height)),
    );
  return Math.max(0, half - radius * mu) - Math.max(0, -half - radius * mu);
}

export const distanceToTop = (radius: number, mu: number): number =>
  lengthBelow(radius, mu, ATMOSPHERE_HEIGHT_KM);

/**
 * Where each number of a light's path lies: the share of the light that clears the planet, and the
 * kilometres of each substance, at its densest.
 */
export const PATH = { clearance: 0, gas: 1, haze: 2, ozone: 3, length: 4 } as const;

/** The path of a light, at `mu` = sin(elevation), to `radius` from the planet's centre. */
export function writePath(radius: number, mu: number, out: Float32Array, at: number): void {
  const lowest = mu >= 0 ? radius : radius * Math.sqrt(1 - mu * mu);
  // The planet's shadow has an edge as soft as the sun is wide, which also keeps twilight free of
  // steps.
  out[at + PATH.clearance] =
    mu >= 0 ? 1 : Math.min(1, 1 + (lowest - PLANET_RADIUS_KM) / (-PENUMBRA_RAD * radius * mu));
  if (out[at + PATH.clearance] <= 0) {
    return;
  }
  const grazing = Math.max(lowest, PLANET_RADIUS_KM);
  out[at + PATH.gas] = column(radius, mu, grazing, RAYLEIGH_SCALE_HEIGHT_KM);
  out[at + PATH.haze] = column(radius, mu, grazing, MIE_SCALE_HEIGHT_KM);
  out[at + PATH.ozone] =
    lengthBelow(radius, mu, OZONE_TOP_KM) - lengthBelow(radius, mu, OZONE_BASE_KM);
}

/** The share of one band that is left at the end of a path. */
export function keptAlong(medium: Medium, band: number, path: Float32Array, at: number): number {
  if (path[at + PATH.clearance] <= 0) {
    return 0;
  }
  const depth =
    medium[MEDIUM.rayleighScattering + band] * path[at + PATH.gas] +
    medium[MEDIUM.mieExtinction + band] * path[at + PATH.haze] +
    medium[MEDIUM.ozoneAbsorption + band] * path[at + PATH.ozone];
  return path[at + PATH.clearance] * Math.exp(-depth);
}

const path = new Float32Array(PATH.length);

/**
 * The share of a light, at `mu` = sin(elevation), that reaches `radius` from the planet's centre.
 * Four bands into `out`.
 */
export function transmittance(
  medium: Medium,
  radius: number,
  mu: number,
  out: Float64Array,
): Float64Array {
  writePath(radius, mu, path, 0);
  for (let band = 0; band < 4; band++) {
    out[band] = keptAlong(medium, band, path, 0);
  }
  return out;
}

export const gasPhase = (cosAngle: number): number =>
  (3 / (16 * Math.PI)) * (1 + cosAngle * cosAngle);

/** Cornette-Shanks. */
export function hazePhase(cosAngle: number, g: number): number {
  const spread = 1 + g * g - 2 * g * cosAngle;
  return (2 * gasPhase(cosAngle) * (1 - g * g)) / ((2 + g * g) * spread * Math.sqrt(spread));
}
