// Hillaire keeps transmittance in a LUT. Here it has a closed form, so it needs none.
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
import { MEDIUM, type Medium } from "./medium.js";
import * as PATH from "./path-layout.js";

/**
 * The density along a rising ray through an exponential atmosphere, as kilometres at the ground's
 * density. This is Chapman's function, by a fit to erfcx.
 */
function risingColumnKm(radiusKm: number, mu: number, scaleHeightKm: number): number {
  const density = Math.exp((PLANET_RADIUS_KM - radiusKm) / scaleHeightKm);
  const horizonAirMass = Math.sqrt(Math.PI * (radiusKm / (2 * scaleHeightKm)));
  const y = horizonAirMass * mu;
  const denominator = CHAPMAN_FIT_B * y + Math.sqrt(y * y + CHAPMAN_FIT_C);
  return (scaleHeightKm * density * horizonAirMass * CHAPMAN_FIT_A) / denominator;
}

/** A falling ray is the whole line through its lowest point, less the part behind its origin. */
function columnKm(
  radiusKm: number,
  mu: number,
  lowestRadiusKm: number,
  scaleHeightKm: number,
): number {
  if (mu >= 0) {
    return risingColumnKm(radiusKm, mu, scaleHeightKm);
  }
  const wholeLineKm = 2 * risingColumnKm(lowestRadiusKm, 0, scaleHeightKm);
  return wholeLineKm - risingColumnKm(radiusKm, -mu, scaleHeightKm);
}

/** The length of a ray inside the sphere that is `heightKm` above the ground. */
function lengthBelowKm(radiusKm: number, mu: number, heightKm: number): number {
  const missSquared = radiusKm * radiusKm * (1 - mu * mu);
  const halfChordSquared = Math.max(0, (PLANET_RADIUS_KM + heightKm) ** 2 - missSquared);
  const aboveSphereKm = Math.max(1e-9, radiusKm - PLANET_RADIUS_KM - heightKm);
  const blurKm = Math.min(SHELL_BLUR_KM, aboveSphereKm);
  const halfChordKm =
    halfChordSquared / Math.sqrt(halfChordSquared + 2 * PLANET_RADIUS_KM * blurKm);
  const exitKm = Math.max(0, halfChordKm - radiusKm * mu);
  const entryKm = Math.max(0, -halfChordKm - radiusKm * mu);
  return exitKm - entryKm;
}

export const distanceToTopKm = (radiusKm: number, mu: number): number =>
  lengthBelowKm(radiusKm, mu, ATMOSPHERE_HEIGHT_KM);

/** Writes the path from a point at `radiusKm` to a light at `mu`. */
export function writePath(radiusKm: number, mu: number, out: Float32Array, at: number): void {
  let lowestRadiusKm = radiusKm;
  let visibility = 1;
  if (mu < 0) {
    lowestRadiusKm *= Math.sqrt(1 - mu * mu);
    const penumbraKm = -PENUMBRA_RAD * radiusKm * mu;
    visibility = Math.min(1, 1 + (lowestRadiusKm - PLANET_RADIUS_KM) / penumbraKm);
  }
  out[at + PATH.visibility] = visibility;
  if (visibility <= 0) {
    return;
  }
  lowestRadiusKm = Math.max(lowestRadiusKm, PLANET_RADIUS_KM);
  out[at + PATH.rayleighKm] = columnKm(radiusKm, mu, lowestRadiusKm, RAYLEIGH_SCALE_HEIGHT_KM);
  out[at + PATH.mieKm] = columnKm(radiusKm, mu, lowestRadiusKm, MIE_SCALE_HEIGHT_KM);
  out[at + PATH.ozoneKm] =
    lengthBelowKm(radiusKm, mu, OZONE_TOP_KM) - lengthBelowKm(radiusKm, mu, OZONE_BASE_KM);
}

/** The transmittance of one band along a path, with the planet's shadow. */
export function transmittanceAlong(
  medium: Medium,
  band: number,
  path: Float32Array,
  at: number,
): number {
  if (path[at + PATH.visibility] <= 0) {
    return 0;
  }
  const opticalDepth =
    medium[MEDIUM.rayleighScattering + band] * path[at + PATH.rayleighKm] +
    medium[MEDIUM.mieExtinction + band] * path[at + PATH.mieKm] +
    medium[MEDIUM.ozoneAbsorption + band] * path[at + PATH.ozoneKm];
  return path[at + PATH.visibility] * Math.exp(-opticalDepth);
}

const path = new Float32Array(PATH.length);

/** Writes each band's transmittance from a point at `radiusKm` to a light at `mu`. */
export function transmittanceToLight(
  medium: Medium,
  radiusKm: number,
  mu: number,
  out: Float64Array,
): void {
  writePath(radiusKm, mu, path, 0);
  for (let band = 0; band < 4; band++) {
    out[band] = transmittanceAlong(medium, band, path, 0);
  }
}
