import { CH } from "../../timeline/layout.js";
import {
  EYE_HEIGHT_KM,
  MIE_SCALE_HEIGHT_KM,
  OZONE_BASE_KM,
  OZONE_TOP_KM,
  PLANET_RADIUS_KM,
  RAYLEIGH_SCALE_HEIGHT_KM,
} from "./constants.js";
import { bandOfRgb, WAVELENGTHS_NM } from "./spectrum.js";

export const EYE_RADIUS_KM = PLANET_RADIUS_KM + EYE_HEIGHT_KM;

/** From sea level to the zenith, for each band (Hansen and Travis, 1974). */
const RAYLEIGH_OPTICAL_DEPTH = WAVELENGTHS_NM.map((nm) => {
  const microns = nm / 1000;
  return 0.008569 * microns ** -4 * (1 + 0.0113 * microns ** -2 + 0.00013 * microns ** -4);
});

/** Ozone's absorption cross-section in the Chappuis band, at our four wavelengths. */
const OZONE_CROSS_SECTION_M2 = [3.47e-25, 3.91e-25, 0.82e-25, 0.068e-25];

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

/**
 * The medium that a state's channels describe, with `haze` given apart. The timeline's "gas" is
 * Rayleigh scattering, and its "haze" is Mie scattering.
 */
export function writeMedium(values: Float64Array, haze: number, out: Medium): Medium {
  // `sky.haze` is the aerosol's optical depth at this wavelength.
  const HAZE_REFERENCE_NM = 550;
  // The anisotropy is `sky.hazeForward` at the middle, and moves by `sky.hazeDispersion` a span.
  const DISPERSION_MIDDLE_NM = 530;
  const DISPERSION_SPAN_NM = 200;
  const MAX_ANISOTROPY = 0.92;
  const MOLECULES_PER_M2_PER_DOBSON = 2.687e20;

  const { sky } = CH;
  for (let band = 0; band < 4; band++) {
    const nm = WAVELENGTHS_NM[band];
    const rayleighOpticalDepth = values[sky.gas] * RAYLEIGH_OPTICAL_DEPTH[band];
    // Angstrom's law.
    const mieOpticalDepth = haze * (nm / HAZE_REFERENCE_NM) ** -values[sky.hazeExponent];
    const opticalDepthPerDobson = OZONE_CROSS_SECTION_M2[band] * MOLECULES_PER_M2_PER_DOBSON;
    const ozoneOpticalDepth = values[sky.ozone] * opticalDepthPerDobson;
    const mieExtinction = mieOpticalDepth / MIE_SCALE_HEIGHT_KM;
    const dispersion =
      (values[sky.hazeDispersion] * (DISPERSION_MIDDLE_NM - nm)) / DISPERSION_SPAN_NM;
    const anisotropy = values[sky.hazeForward] + dispersion;

    out[MEDIUM.rayleighScattering + band] = rayleighOpticalDepth / RAYLEIGH_SCALE_HEIGHT_KM;
    out[MEDIUM.mieExtinction + band] = mieExtinction;
    out[MEDIUM.mieScattering + band] = mieExtinction * bandOfRgb(values, sky.hazeColor, band);
    out[MEDIUM.ozoneAbsorption + band] = ozoneOpticalDepth / (OZONE_TOP_KM - OZONE_BASE_KM);
    out[MEDIUM.mieAnisotropy + band] = Math.min(MAX_ANISOTROPY, anisotropy);
    out[MEDIUM.groundAlbedo + band] = bandOfRgb(values, sky.groundAlbedo, band);
  }
  return out;
}
